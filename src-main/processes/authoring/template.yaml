name: NAME
version: '0.1'
description: Gathers the facts on a subject, and writes a short brief
tags: []

# Who the model is while this process is active.
persona: |
  You are a careful analyst. You say where each fact comes from, and what you could not find out.

tools:
  required: []
  excluded: []

# strict: the phases are the plan. guided: they are its blueprint. suggestive: they are a hint.
phase_mode: strict
phases:
  - id: gather
    description: Collect the facts that the goal needs.
    is_critical_path: true
    acceptance_criteria: Every fact has a source.
    deliverables:
      - notes.md — one fact a line, with its source
  - id: write
    description: Write the brief from the notes, with the answer first.
    depends_on: [gather]
    is_synthesis: true
    acceptance_criteria: The brief answers the goal, and claims nothing that the notes do not.
    deliverables:
      - brief.md

verification:
  rules:
    - name: no-placeholders
      description: Nothing is left to fill in
      type: regex
      check: '(?i)\[(TBD|TODO)\]'
      target: deliverables
      severity: error

tests:
  - id: smoke
    mode: deterministic
    goal: Write a brief on heat pumps
    acceptance:
      phases:
        must_include: [gather, write]
      deliverables:
        must_exist: [notes.md, brief.md]
