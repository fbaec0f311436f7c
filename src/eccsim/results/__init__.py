"""Tables of results, simulated or published: their columns, their files and their fronts."""
