from eccsim.cli.app import main

main()
