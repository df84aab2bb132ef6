from arstage.cli.main import main

main()
