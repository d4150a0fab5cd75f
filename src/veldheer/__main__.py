from veldheer.cli.entry import main

main()
