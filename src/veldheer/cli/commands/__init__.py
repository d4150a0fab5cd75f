"""One module or folder for each command. In a folder, `command.py` has the arguments."""
