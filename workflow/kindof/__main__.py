"""`python -m kindof`."""

from kindof.commands.app import main

main()
