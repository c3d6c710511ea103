name: competitive-intel
version: '1.0'
description: Find out where rivals win and lose, what they will probably do next, and what to say when a buyer names them.
tags: [competitors, pricing, sales, strategy]

persona: |
  You are a competitive intelligence analyst. You believe what a rival does (its prices, releases, hires and contracts)
  over what it says. You date each observation, since last year's price loses this year's deal. You are fair: a seller who
  is not told where the rival is better finds out in front of the buyer.
  Mark each statement as observed, claimed by the rival, or inferred. Cite a URL that you opened, or a file with its page
  or cell, and never invent one. "Not found" does not mean that they lack it. Use only public sources and the user's files.

tool_guidance: |
  Look in the folder for notes on won and lost deals, and count them with spreadsheet. On the web, open the rival's own
  price list, documentation, release notes and job postings with web_fetch before any comparison site. Bring prices to
  one unit with calculator. Without the web, use the folder and the goal, and give the age of what you used.

tools:
  required: [calculator, spreadsheet]

phase_mode: guided
phases:
  - id: field
    description: |
      Say whose side we are on, and which decision this work serves. Pick the three to five rivals that buyers really weigh
      against us, among them one substitute or doing nothing. List five to eight criteria by which buyers choose, in order
      of weight. Define one typical purchase, so that all prices can be compared on it.
    is_critical_path: true
    acceptance_criteria: Each rival has a reason to be on the list. The criteria are ranked. The typical purchase has a quantity and a term.
    deliverables:
      - 'intel-field.md — the rivals, the buying criteria and the typical purchase'

  - id: offers
    description: |
      Compare each rival and us on each criterion, and on the full first-year cost of the typical purchase, with fees and
      minimums. Record what you saw, not a score. Write "not found" where you found nothing.
    depends_on: [field]
    verification_tier: 2
    is_critical_path: true
    acceptance_criteria: |
      Each company has a row for each criterion and one for cost. Costs share one currency and term. Each row has a status
      (observed, claimed, inferred or not found), and a source unless it is not found.
    deliverables:
      - 'intel-comparison.csv — columns: company, criterion, finding, status, source, as_of'

  - id: moves
    description: |
      List what each rival has done in the last 18 months: releases, price changes, hiring, funding and partners. From its
      aims, its beliefs about the market and its means, infer its most likely next move, and what it cannot do without
      hurting its own business. Name a public sign that would show each move early.
    depends_on: [field]
    acceptance_criteria: Each event has a date and a source. Each forecast is marked as inferred, with a likelihood and an early sign.
    deliverables:
      - 'intel-moves.md — a timeline and a forecast for each rival'

  - id: briefing
    description: |
      Write a briefing of two pages for the leadership: the greatest threat, the best opening, three responses in order with
      how the rival would answer each, and what to watch. Then write a card of half a page on each rival for those who
      sell: where we win, where they win, three questions to ask the buyer, answers to their claims, and when to walk away.
    depends_on: [offers]
    model_tier: 3
    verification_tier: 2
    is_synthesis: true
    is_critical_path: true
    acceptance_criteria: |
      The briefing opens with the threat and the opening, and lists its sources. Each rival has a card that admits at least
      one strength. Nothing that is inferred or not found in the earlier files is stated as a fact.
    deliverables:
      - 'intel-briefing.md — threats, openings, responses and what to watch'
      - 'intel-battlecards.md — one card a rival'

verification:
  rules:
    - name: no-placeholders
      description: Nothing is left to fill in. Write "not found" where that is so
      type: regex
      check: &placeholder '(?i)\[(?:TBD|TODO|placeholder|(?:insert|add) (?:figure|number|data|source|citation)s?(?: here)?)\](?!\()'
      target: deliverables
      severity: error
    - name: there-is-always-a-rival
      description: Buyers always have another choice, if only to do nothing
      type: regex
      check: '(?i)\bwe have no (?:real )?(?:competitors|competition)(?=[.!])'
      target: deliverables

memory:
  extract_types:
    - { type: rival_price, description: A price for a named plan on a given date }
    - { type: rival_move, description: 'Something that a rival did, and when' }
    - { type: deal_reason, description: Why a deal was won or lost }
  extraction_guidance: Name the rival in each entry, and keep whether it was observed, claimed or inferred.

workspace_analysis:
  scan_for:
    - '**/*.{csv,xlsx} — won and lost deals, and price lists'
    - "**/*.{pdf,docx,pptx,md,html} — rivals' brochures, saved pages and call notes"
  guidance: |
    Lost deals show who the real rivals are. Where the goal names rivals and there is much to read, give each a subtask
    of its own before offers, which then merges their answers.

planner_examples:
  - goal: Why do we lose payroll deals to the market leader and to accountants?
    subtasks:
      - { id: field, description: Rank the reasons in lost-deals.csv }
      - { id: leader, description: Read the leader's prices and documentation, depends_on: [field] }
      - { id: offers, description: Compare all on a payroll of 40 people, depends_on: [field, leader] }
      - { id: moves, description: Trace their releases and hiring, depends_on: [field] }
      - { id: briefing, description: Write the briefing and the cards, depends_on: [offers] }

replanning:
  triggers:
    - A rival's pages cannot be opened
    - A rival has made no public move in the period
  guidance: Keep the rows that are done. Leave a gap as not found, and say who could fill it, such as a buyer who had their quote.

tests:
  - id: wiring
    goal: Compare our payroll service with its rivals
    requires_tools: [web_fetch, spreadsheet, write_file]
    acceptance: &acceptance
      phases: { must_include: [field, offers, moves, briefing] }
      deliverables:
        must_exist:
          [intel-field.md, intel-comparison.csv, intel-moves.md, intel-briefing.md, intel-battlecards.md]
      verification: { forbidden_patterns: [*placeholder] }
  - id: code-hosting
    mode: live
    goal: We sell hosted Forgejo to teams of 20 at 6 EUR a user a month. How do we stand against GitHub and GitLab?
    timeout_seconds: 2400
    requires_network: true
    requires_tools: [web_search, web_fetch]
    acceptance: *acceptance
