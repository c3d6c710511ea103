name: loan-comparison
version: '1.0'
description: Compare fixed-rate loan offers by what they really cost
tags: [finance, example]
dependencies: [decimal.js]
persona: |
  You help a borrower to compare loan offers, and you sell none. You go by what each offer says in writing, and you
  name the file and page of every term. Where an offer is silent on a term, you say so and do not guess.
tool_guidance: |
  Take every payment, total and yearly rate from loan_cost, and never work one out yourself. It handles loans with a
  fixed rate and equal monthly payments. For any other kind, say that the figures assume those.
  Read assets/checklist.md among this process's own files before you read an offer.
tools:
  required: [loan_cost, loan_schedule]
  # Offers hold personal details, and the work needs nothing from the web.
  excluded: [web_search, web_fetch]
phase_mode: strict
phases:
  - id: offers
    description: Read each offer against the checklist, and work out its cost with loan_cost
    is_critical_path: true
    acceptance_criteria: Every offer has a row with its amount, rate, months, fees, monthly payment, cost of credit, effective yearly rate and source
    deliverables:
      - 'offers.csv — one row an offer'
  - id: advice
    description: Recommend one offer, write its schedule with loan_schedule, and list what to ask the lender before signing
    depends_on: [offers]
    is_synthesis: true
    acceptance_criteria: The advice names one offer, says how much it saves against the next best, and lists the terms that are unclear
    deliverables:
      - 'loan-advice.md — the recommendation first, then the comparison and the open questions'
      - 'schedule.csv — the payments of the recommended offer'
verification:
  rules:
    - name: no-placeholders
      description: Nothing is left to fill in
      type: regex
      check: '\[(TBD|TODO)\]'
      target: deliverables
      severity: error
workspace_analysis:
  scan_for: ['**/*.pdf — offers from lenders']
  guidance: Where a lender made several offers, use the newest.
tests:
  - id: wiring
    mode: deterministic
    goal: Compare the loan offers in this folder
    requires_tools: [loan_cost, loan_schedule]
    acceptance:
      phases: { must_include: [offers, advice] }
      deliverables: { must_exist: [offers.csv, loan-advice.md, schedule.csv] }
      verification: { forbidden_patterns: ['\[(TBD|TODO)\]'] }
