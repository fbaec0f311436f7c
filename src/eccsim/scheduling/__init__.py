"""The schedules of `schedule = "best"`, and their charts. docs/scheduling.md is the method."""
