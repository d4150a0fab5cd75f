"""What each forked command would do anew. The process that they fork from imports this."""

import gc
import importlib.util
import pkgutil


def _warm_up():
    import veldheer
    from support.shipped import FEATURED
    from veldheer.web.context import _TEMPLATES

    # Multiprocessing runs the parent's script in each child, and that imports pytest.
    names = [
        "pytest",
        "support.forking",
        "alembic.command",
        "alembic.config",
        "sqlalchemy.dialects.sqlite",
    ]
    names += ["veldheer.cli.main", "veldheer.web.server", "veldheer.rules.checks"]
    for package in map(importlib.import_module, ("veldheer.cli.terminal", "veldheer.records")):
        found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        names += (module.name for module in found)
    if importlib.util.find_spec("asyncpg"):
        names += ["veldheer.play.storage.postgres.backend", "sqlalchemy.dialects.postgresql"]
    for name in names:
        importlib.import_module(name)
    for game in FEATURED:
        veldheer.Board(game=game)
    for template in _TEMPLATES.list_templates():
        _TEMPLATES.get_template(template)


gc.disable()
_warm_up()
# A search for garbage would write to all of this, and so make each child copy it.
gc.freeze()
gc.enable()
