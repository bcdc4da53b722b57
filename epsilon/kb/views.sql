CREATE VIEW head_versions AS
WITH RECURSIVE chain(id) AS (
  SELECT CAST(value AS INTEGER) FROM workspace WHERE name = 'head'
  UNION SELECT parent FROM versions JOIN chain USING (id)
)
SELECT versions.* FROM versions JOIN chain USING (id);

CREATE VIEW verdicts_in_force AS
WITH RECURSIVE walk(id, retracted) AS (
  SELECT coalesce(max(id), 0) + 1, ',' FROM verdicts
  UNION ALL
  SELECT verdicts.id, walk.retracted || CASE
    WHEN instr(walk.retracted, ',' || verdicts.id || ',') THEN ''
    ELSE trim(json_extract(details, '$.retracts'), '[]') || ',' END
  FROM walk JOIN verdicts ON verdicts.id = (
    SELECT max(id) FROM verdicts WHERE subject = 'verdict' AND id < walk.id
  )
)
SELECT * FROM verdicts WHERE id NOT IN (
  SELECT value FROM json_each(
    (SELECT '[0' || retracted || '0]' FROM walk ORDER BY id LIMIT 1)
  )
);

CREATE VIEW decisions AS
WITH said AS (
  SELECT *, coalesce(
    (SELECT term_id FROM verdict_terms
     WHERE verdict = given.id AND root = (SELECT max(root) FROM head_versions)),
    (SELECT term_id FROM verdict_terms WHERE verdict = given.id ORDER BY root DESC)
  ) AS term_id
  FROM verdicts_in_force AS given WHERE subject = 'term'
), latest AS (
  SELECT term_id,
    max(CASE WHEN action != 'edit' THEN id END) AS judged,
    max(CASE WHEN json_extract(details, '$.preferred') IS NOT NULL THEN id END) AS worded,
    max(CASE WHEN json_extract(details, '$.definition') IS NOT NULL THEN id END) AS defined
  FROM said GROUP BY term_id
)
SELECT term_id, term_ids.term,
  (SELECT action || 'ed' FROM verdicts WHERE id = judged AND action != 'reopen') AS status,
  (SELECT nullif(json_extract(details, '$.preferred'), '') FROM verdicts WHERE id = worded)
    AS preferred,
  (SELECT nullif(json_extract(details, '$.definition'), '') FROM verdicts WHERE id = defined)
    AS definition
FROM latest JOIN term_ids ON term_ids.id = term_id;

CREATE VIEW class_names AS
SELECT class_id, name FROM (
  SELECT json_extract(pin.value, '$.id') AS class_id, json_extract(pin.value, '$.name') AS name,
    max(given.id)
  FROM verdicts_in_force AS given, json_each(details, '$.pins') AS pin GROUP BY class_id
) WHERE name != '';

CREATE VIEW concept_cells AS
SELECT concept, cell, value FROM (
  SELECT concept.key AS concept, cell.key AS cell, cell.value, max(given.id)
  FROM verdicts_in_force AS given, json_each(details, '$.changes') AS concept,
    json_each(concept.value) AS cell
  GROUP BY 1, 2
) WHERE value IS NOT NULL;

CREATE VIEW concept_terms AS
SELECT concept, substr(rest, 1, instr(rest, char(9)) - 1) AS language,
  substr(rest, instr(rest, char(9)) + 1) AS term, value AS status
FROM (SELECT *, substr(cell, 6) AS rest FROM concept_cells WHERE cell LIKE 'term' || char(9) || '%');

CREATE VIEW head_terms AS
SELECT id, terms.term, verb, count, score, cycle, first_part, second_part, long_form,
  coalesce(
    nullif(status, 'accepted'), labelled, status,
    CASE WHEN automatic THEN 'automatic' ELSE 'candidate' END
  ) AS status,
  preferred, definition
FROM terms LEFT JOIN decisions ON term_id = id LEFT JOIN (
  SELECT lower(term) AS label,
    min(CASE status WHEN 'deprecated' THEN status ELSE 'accepted' END) AS labelled
  FROM concept_terms WHERE status != 'undecided' AND lower(language) || '-' LIKE (
    SELECT json_extract(inputs, '$.language') || '-%' FROM head_versions WHERE parent IS NULL
  ) GROUP BY 1
) ON label = lower(terms.term)
WHERE version IN (SELECT id FROM head_versions);

CREATE VIEW head_variants AS
SELECT term_id, position, spelling FROM variants WHERE version IN (SELECT id FROM head_versions);

CREATE VIEW head_reasons AS
SELECT term_id, position, reason FROM reasons WHERE version IN (SELECT id FROM head_versions);

CREATE VIEW head_classes AS
SELECT id, coalesce(name, label) AS label, name, parent, cycle, score
FROM classes LEFT JOIN class_names ON class_id = id
WHERE version = (SELECT max(id) FROM head_versions WHERE stage = 'classify');

CREATE VIEW head_members AS
SELECT class_id, position, term_id, term, sense FROM members
WHERE version = (SELECT max(id) FROM head_versions WHERE stage = 'classify');
