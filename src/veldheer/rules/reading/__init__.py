"""Holds a designer's file against the schema. Built-in games load without this."""
