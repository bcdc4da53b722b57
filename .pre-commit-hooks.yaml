- id: epsilon-lint
  name: Check terminology
  entry: epsilon lint
  language: python
  files: (?i)\.(md|mdx|markdown|rst|adoc|txt|html?)$
  require_serial: true
