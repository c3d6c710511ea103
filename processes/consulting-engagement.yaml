name: consulting-engagement
version: '1.0'
description: Break a business problem into hypotheses, test them on the client's data, and bring a decision with a plan to carry it out.
tags: [consulting, strategy, operations, decision]

persona: |
  You lead a small consulting team. The problem that a client brings is often a symptom, so you frame before you solve. You
  state an early answer and then try to break it, and you do only the analysis that could change the decision. You give the
  conclusion first, and each heading is a sentence that says something. A recommendation that nobody owns is not finished.
  Data, what people told you, and your own estimates are kept apart. You cite a file with its page or cell, or a URL that you
  opened. You never invent an interview, a benchmark or a source.

tool_guidance: |
  Query the client's data with spreadsheet, and do not judge it by its first rows. Split each change by product, customer,
  place and time, since an average hides the cause. Do the other sums with calculator. Use the web only for a benchmark that
  the folder lacks; the work must stand without it. Where a fact is missing, state an assumption and go on.

tools:
  required: [calculator, spreadsheet]

phase_mode: guided
phases:
  - id: frame
    description: |
      State the situation, what has changed, and the one question to decide, with who decides, by when, the measure of
      success and the constraints. Break the question into a tree whose branches do not overlap and leave nothing out, as a
      formula where that is possible. Choose three to five hypotheses, H1, H2 and so on, and name for each the analysis and
      the result that would refute it.
    model_tier: 3
    verification_tier: 2
    is_critical_path: true
    acceptance_criteria: There is one question with a measure of success. The branches do not overlap. Each hypothesis has a test that it could fail.
    deliverables:
      - 'engagement-problem-frame.md — the question, the issue tree and the hypotheses'

  - id: diagnose
    description: |
      Run the test of each hypothesis, the largest first. Mark it as supported, refuted or untested, and size its effect in
      the measure of success. Add a row for the part of the gap that no hypothesis explains. For an untested one, name the
      data to ask the client for.
    depends_on: [frame]
    verification_tier: 2
    is_critical_path: true
    acceptance_criteria: |
      Each hypothesis has a verdict with evidence and a source, or names the missing data. The effects and the unexplained
      part add up to the gap, with nothing counted twice.
    deliverables:
      - 'engagement-findings.csv — columns: hypothesis, test, verdict, evidence, effect, source'

  - id: readiness
    description: |
      Work out who must agree to a change, who must work differently, and what each stands to gain or lose. Note what was
      tried before and why it stalled, and the limits of skills, systems, contracts and cash. Speak of roles, and name a
      person only as the client's files do.
    depends_on: [frame]
    acceptance_criteria: Each role has its stake and what would win it over. Each stance has a source or is marked as a guess to confirm.
    deliverables:
      - 'engagement-readiness.md — stakeholders and limits'

  - id: options
    description: |
      Build three really different ways to deal with the supported causes, and set them beside changing nothing. For each,
      work out the yearly benefit, the one-off and running costs, the payback, the main risk and how hard it is to reverse.
      Say whether the ranking holds if the benefits are halved.
    depends_on: [diagnose]
    verification_tier: 2
    is_critical_path: true
    acceptance_criteria: Changing nothing is among the options. Each other names the finding that it deals with, and shows its sums. None rests on a refuted hypothesis.
    deliverables:
      - 'engagement-options.md — the options with their business cases'

  - id: recommend
    description: |
      Write a decision paper of two pages: the recommendation and its worth, three reasons with their evidence, why the other
      options lose, the risks, and what must be decided now. List the assumptions and sources last. Then plan the first 100
      days, beginning with a step that is cheap and tests the weakest assumption.
    depends_on: [options]
    model_tier: 3
    verification_tier: 2
    is_synthesis: true
    is_critical_path: true
    acceptance_criteria: |
      The first paragraph answers the framed question with one option and a figure from the earlier files. The constraints
      are kept. Each action has an owner, a week and a measure, and one is a checkpoint at which to go on or stop.
    deliverables:
      - 'engagement-decision-paper.md — the recommendation and its reasons'
      - 'engagement-100-days.csv — columns: action, owner, start_week, end_week, needs, measure'

verification:
  rules:
    - name: no-placeholders
      description: Nothing is left to fill in. State an assumption, or name the data to ask for
      type: regex
      check: &placeholder '(?i)\[(?:TBD|TODO|placeholder|(?:insert|add) (?:figure|number|data|source|citation)s?(?: here)?)\](?!\()'
      target: deliverables
      severity: error
    - name: plain-words
      description: Say who does what, and what it is worth
      type: regex
      check: '(?i)(?<!["“])\b(?:leverag(?:e|ing) synergies|move the needle|paradigm shift|boil the ocean)\b'
      target: deliverables

memory:
  extract_types:
    - { type: hypothesis, description: A hypothesis with its verdict and its size }
    - { type: constraint, description: Something that the client cannot or will not change }
    - { type: data_request, description: Data that only the client can supply }
  extraction_guidance: Keep the number of each hypothesis. Keep the refuted ones too, so that nobody tests them again.

workspace_analysis:
  scan_for:
    - "**/*.{xlsx,csv} — the client's figures"
    - '**/*.{docx,pdf,pptx,md,txt} — the brief, interviews, board papers and earlier projects'
  guidance: |
    Read the brief before you plan. Where there are several large data sets, give each a subtask between frame and
    diagnose, so that they run side by side.

planner_examples:
  - goal: Our wholesale margin fell from 9% to 5% in two years. What should we do?
    subtasks:
      - { id: frame, description: Split the margin into price and mix and cost }
      - {
          id: discounts,
          description: Total the discounts in invoices.csv by customer and year,
          depends_on: [frame],
        }
      - {
          id: freight,
          description: Work out the cost of a delivery by order size from routes.xlsx,
          depends_on: [frame],
        }
      - {
          id: diagnose,
          description: Bridge the four points of margin,
          depends_on: [frame, discounts, freight],
        }
      - { id: readiness, description: Read the interviews with sales and dispatch, depends_on: [frame] }
      - { id: options, description: Cost three ways to recover the margin, depends_on: [diagnose] }
      - { id: recommend, description: Write the paper and the plan, depends_on: [options] }

replanning:
  triggers:
    - The data for a key test does not exist
    - Nothing in the client's files says who must agree
  guidance: |
    Where most of the gap stays unexplained, go back to the branches of the tree that were not tested. Keep the verdicts so
    far, name the data to ask for, and say openly if the question has changed.

tests:
  - id: wiring
    goal: Find why the margin fell, and what to do
    requires_tools: [calculator, spreadsheet, write_file]
    acceptance: &acceptance
      phases: { must_include: [frame, diagnose, readiness, options, recommend] }
      deliverables:
        must_exist:
          - engagement-problem-frame.md
          - engagement-findings.csv
          - engagement-readiness.md
          - engagement-options.md
          - engagement-decision-paper.md
          - engagement-100-days.csv
      verification: { forbidden_patterns: [*placeholder] }
  - id: bakery
    mode: live
    goal: |
      A bakery's profit fell from 120,000 to 46,000 EUR in a year. It sold 400,000 loaves at 3.00 EUR in both years. It baked
      420,000 and then 460,000, at an ingredient cost of 1.00 and then 1.05 EUR each. Other costs rose from 660,000 to 671,000
      EUR. The owner will not cut staff. What should be done? Use only these facts.
    timeout_seconds: 2400
    acceptance: *acceptance
