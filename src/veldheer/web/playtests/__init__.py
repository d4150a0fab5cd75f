"""The playtests that visitors ask for: their queue, and the process that runs one."""
