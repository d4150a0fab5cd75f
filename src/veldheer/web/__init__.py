"""The web app: routes, templates and static files. It has no rules and no SQL."""
