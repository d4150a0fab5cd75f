from veldheer.cli.main import main

main()
