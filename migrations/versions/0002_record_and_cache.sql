CREATE TABLE old_terms AS SELECT version, term, verb, first_part, second_part FROM terms;
CREATE TABLE old_classes AS SELECT version, id, parent FROM classes;
DROP TABLE classes;
DROP TABLE facts;
DROP TABLE members;
DROP TABLE pseudo_words;
DROP TABLE terms;
DROP TABLE words;
DROP TABLE versions;

ALTER TABLE verdicts ADD COLUMN batch INTEGER NOT NULL DEFAULT 0;
UPDATE verdicts SET batch = id;

CREATE TABLE term_ids (
  number INTEGER NOT NULL, id TEXT NOT NULL, term TEXT NOT NULL, verb BOOLEAN NOT NULL,
  PRIMARY KEY (number), UNIQUE (id)
);

CREATE TABLE verdict_terms (
  verdict INTEGER NOT NULL, root INTEGER NOT NULL, term_id TEXT NOT NULL,
  PRIMARY KEY (verdict, root),
  FOREIGN KEY(verdict) REFERENCES verdicts (id),
  FOREIGN KEY(term_id) REFERENCES term_ids (id)
) WITHOUT ROWID;

CREATE TABLE versions (
  id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, parent INTEGER, root INTEGER NOT NULL,
  cycle INTEGER NOT NULL, stage TEXT NOT NULL, method TEXT NOT NULL, automatic BOOLEAN NOT NULL,
  created TEXT NOT NULL, settings JSON NOT NULL, inputs JSON NOT NULL, figures JSON NOT NULL,
  FOREIGN KEY(parent) REFERENCES versions (id)
);
CREATE INDEX ix_versions_parent ON versions (parent);

CREATE TABLE arrays (
  version INTEGER NOT NULL, name TEXT NOT NULL, digest TEXT NOT NULL,
  PRIMARY KEY (version, name),
  FOREIGN KEY(version) REFERENCES versions (id) ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE root_documents (
  version INTEGER NOT NULL, number INTEGER NOT NULL, path TEXT NOT NULL, digest TEXT NOT NULL,
  PRIMARY KEY (version, number),
  FOREIGN KEY(version) REFERENCES versions (id) ON DELETE CASCADE,
  FOREIGN KEY(digest) REFERENCES texts (digest)
) WITHOUT ROWID;
CREATE INDEX ix_root_documents_digest ON root_documents (digest);

CREATE TABLE words (
  version INTEGER NOT NULL, number INTEGER NOT NULL, form TEXT NOT NULL, tag TEXT NOT NULL,
  lemma TEXT NOT NULL, count INTEGER NOT NULL, stem TEXT NOT NULL, category TEXT NOT NULL,
  plural BOOLEAN NOT NULL, agreement INTEGER NOT NULL, frequency FLOAT NOT NULL,
  PRIMARY KEY (version, number),
  FOREIGN KEY(version) REFERENCES versions (id) ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE phrase_stems (
  version INTEGER NOT NULL, phrase TEXT NOT NULL, stem TEXT NOT NULL,
  PRIMARY KEY (version, phrase),
  FOREIGN KEY(version) REFERENCES versions (id) ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE pseudo_words (
  version INTEGER NOT NULL, number INTEGER NOT NULL, kind TEXT NOT NULL, term_id TEXT, term TEXT,
  class_id TEXT, subclass_id TEXT, sense INTEGER NOT NULL,
  PRIMARY KEY (version, number),
  FOREIGN KEY(version) REFERENCES versions (id) ON DELETE CASCADE,
  FOREIGN KEY(term_id) REFERENCES term_ids (id)
) WITHOUT ROWID;

CREATE TABLE terms (
  version INTEGER NOT NULL, id TEXT NOT NULL, term TEXT NOT NULL, verb BOOLEAN NOT NULL,
  count INTEGER NOT NULL, score FLOAT NOT NULL, cycle INTEGER NOT NULL, automatic BOOLEAN NOT NULL,
  proposed BOOLEAN NOT NULL, named BOOLEAN NOT NULL, start INTEGER NOT NULL,
  length INTEGER NOT NULL, split INTEGER NOT NULL, first_part TEXT, second_part TEXT,
  long_form TEXT,
  PRIMARY KEY (version, id),
  FOREIGN KEY(version) REFERENCES versions (id) ON DELETE CASCADE,
  FOREIGN KEY(id) REFERENCES term_ids (id),
  FOREIGN KEY(long_form) REFERENCES term_ids (id)
) WITHOUT ROWID;

CREATE TABLE cited_terms (
  version INTEGER NOT NULL, id TEXT NOT NULL, term TEXT NOT NULL, verb BOOLEAN NOT NULL,
  count INTEGER NOT NULL, score FLOAT NOT NULL, cycle INTEGER NOT NULL, automatic BOOLEAN NOT NULL,
  proposed BOOLEAN NOT NULL, named BOOLEAN NOT NULL, start INTEGER NOT NULL,
  length INTEGER NOT NULL, split INTEGER NOT NULL, first_part TEXT, second_part TEXT,
  long_form TEXT,
  PRIMARY KEY (version, id),
  FOREIGN KEY(version) REFERENCES versions (id) ON DELETE CASCADE,
  FOREIGN KEY(id) REFERENCES term_ids (id),
  FOREIGN KEY(long_form) REFERENCES term_ids (id)
) WITHOUT ROWID;

CREATE TABLE variants (
  version INTEGER NOT NULL, term_id TEXT NOT NULL, position INTEGER NOT NULL,
  spelling TEXT NOT NULL,
  PRIMARY KEY (version, term_id, position),
  FOREIGN KEY(version) REFERENCES versions (id) ON DELETE CASCADE,
  FOREIGN KEY(term_id) REFERENCES term_ids (id)
) WITHOUT ROWID;

CREATE TABLE reasons (
  version INTEGER NOT NULL, term_id TEXT NOT NULL, position INTEGER NOT NULL, reason TEXT NOT NULL,
  PRIMARY KEY (version, term_id, position),
  FOREIGN KEY(version) REFERENCES versions (id) ON DELETE CASCADE,
  FOREIGN KEY(term_id) REFERENCES term_ids (id)
) WITHOUT ROWID;

CREATE TABLE senses (
  version INTEGER NOT NULL, term_id TEXT NOT NULL, sense INTEGER NOT NULL, count INTEGER NOT NULL,
  PRIMARY KEY (version, term_id, sense),
  FOREIGN KEY(version) REFERENCES versions (id) ON DELETE CASCADE,
  FOREIGN KEY(term_id) REFERENCES term_ids (id)
) WITHOUT ROWID;

CREATE TABLE classes (
  version INTEGER NOT NULL, id TEXT NOT NULL, label TEXT NOT NULL, parent TEXT,
  cycle INTEGER NOT NULL, score FLOAT NOT NULL, kind TEXT,
  PRIMARY KEY (version, id),
  FOREIGN KEY(version) REFERENCES versions (id) ON DELETE CASCADE,
  FOREIGN KEY(kind) REFERENCES term_ids (id)
) WITHOUT ROWID;

CREATE TABLE members (
  version INTEGER NOT NULL, class_id TEXT NOT NULL, position INTEGER NOT NULL,
  term_id TEXT NOT NULL, term TEXT NOT NULL, sense INTEGER NOT NULL,
  PRIMARY KEY (version, class_id, position),
  FOREIGN KEY(version) REFERENCES versions (id) ON DELETE CASCADE,
  FOREIGN KEY(term_id) REFERENCES term_ids (id)
) WITHOUT ROWID;

CREATE TABLE proposed_classes (
  version INTEGER NOT NULL, number INTEGER NOT NULL, score FLOAT NOT NULL, kind TEXT,
  PRIMARY KEY (version, number),
  FOREIGN KEY(version) REFERENCES versions (id) ON DELETE CASCADE,
  FOREIGN KEY(kind) REFERENCES term_ids (id)
) WITHOUT ROWID;

CREATE TABLE proposed_members (
  version INTEGER NOT NULL, number INTEGER NOT NULL, term_id TEXT NOT NULL, sense INTEGER NOT NULL,
  PRIMARY KEY (version, number, term_id, sense),
  FOREIGN KEY(version) REFERENCES versions (id) ON DELETE CASCADE,
  FOREIGN KEY(term_id) REFERENCES term_ids (id)
) WITHOUT ROWID;

CREATE TABLE cache (
  "key" TEXT NOT NULL, version INTEGER NOT NULL, method TEXT NOT NULL, columns JSON NOT NULL,
  PRIMARY KEY ("key"),
  FOREIGN KEY(version) REFERENCES versions (id) ON DELETE CASCADE
);

CREATE TABLE cache_blobs (
  digest TEXT NOT NULL, shard INTEGER NOT NULL, data BLOB NOT NULL,
  PRIMARY KEY (digest, shard)
);

CREATE TABLE facts (
  version INTEGER NOT NULL, number INTEGER NOT NULL, word TEXT NOT NULL,
  part_of_speech TEXT NOT NULL, measure TEXT NOT NULL, value TEXT NOT NULL, count INTEGER NOT NULL,
  trials INTEGER NOT NULL, score FLOAT NOT NULL, confidence FLOAT NOT NULL, figures JSON NOT NULL,
  examples JSON NOT NULL, method TEXT NOT NULL,
  PRIMARY KEY (version, number),
  FOREIGN KEY(version) REFERENCES versions (id) ON DELETE CASCADE
) WITHOUT ROWID;
