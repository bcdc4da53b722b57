"""Run the migrations inside the transaction that the knowledge base has opened."""

from alembic import context

from epsilon.kb.schema import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,
    transactional_ddl=True,
)
context.run_migrations()
