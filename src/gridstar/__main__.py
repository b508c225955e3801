from gridstar.cli import main

main()
