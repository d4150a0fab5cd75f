from alembic import context

from veldheer.play.storage.versions import version_table

connection = context.config.attributes["connection"]
context.configure(
    connection=connection, version_table=version_table(connection), render_as_batch=True
)
with context.begin_transaction():
    context.run_migrations()
