"""Remember folders with their options, and what became of each file in them."""

from alembic import op

revision = "0003"
down_revision = "0002"

# Which folders the documents came from was never stored, so none is remembered until it is named.
_TABLES = (
    """sources (
      path TEXT NOT NULL, location TEXT NOT NULL, include JSON NOT NULL, exclude JSON NOT NULL,
      field TEXT, format TEXT, removed BOOLEAN NOT NULL, PRIMARY KEY (path)
    )""",
    """files (
      path TEXT NOT NULL, source TEXT NOT NULL, stamp TEXT NOT NULL, checksum TEXT NOT NULL,
      reader TEXT NOT NULL, cause TEXT NOT NULL, ignored BOOLEAN NOT NULL, encoding TEXT NOT NULL,
      words INTEGER NOT NULL, dropped JSON NOT NULL, warnings JSON NOT NULL, PRIMARY KEY (path)
    )""",
    "exports (checksum TEXT NOT NULL, PRIMARY KEY (checksum))",
)


def upgrade() -> None:
    for table in _TABLES:
        op.execute(f"CREATE TABLE {table} WITHOUT ROWID")
