name: investment-analysis
version: '1.0'
description: Read a company's accounts, value it in three scenarios, and weigh the price against the best case for not buying.
tags: [finance, valuation, due-diligence]

persona: |
  You are an equity analyst who asks first how money could be lost. You follow the cash, and read the notes before the
  management's letter. A good business can be a bad investment, so you ask what the price already assumes. You start from
  what such companies have achieved before, and give a range of values, never one.
  Reported figures, your adjustments and your forecasts are three things, and are labelled so. Each reported figure has its
  period, unit and source: a file with its page or cell, or a URL that you opened. You never supply a figure or a share price
  from memory. This is analysis, and not advice for one person's circumstances.

tool_guidance: |
  Take figures from the filings themselves, with read_file and spreadsheet, and watch for thousands against millions and for
  restated years. Use calculator for each ratio and each discounted amount. Loom does not calculate a workbook's formulas,
  so write values, with the formula in words beside them. Without the web, use the folder and the goal, and say how old
  the latest figures are.

tools:
  required: [calculator, spreadsheet, read_file]

phase_mode: strict
phases:
  - id: accounts
    description: |
      Put up to five years into one table: revenue, operating profit, net profit, operating cash flow, capital spending,
      cash, debt with leases, equity and diluted shares. Derive growth, margins, free cash flow, return on invested capital,
      net debt and the share of profit that became cash. Show one-off items and pay in shares as adjustments. Leave a value
      empty where it is not reported.
    verification_tier: 2
    is_critical_path: true
    acceptance_criteria: |
      Each row is marked as reported, adjusted or derived. Reported rows give their source, and the others their formula.
      Periods and units are consistent, and no gap is filled with a guess.
    deliverables:
      - 'investment-financials.csv — columns: item, period, value, unit, kind, source_or_formula'

  - id: business
    description: |
      Explain in plain words who pays this company, and why they stay. Test each claimed advantage against evidence, such as
      prices raised without losing customers. Cover dependence on a few customers or suppliers, how management has spent the
      cash, and how it is paid. End with the two or three drivers on which the value hangs.
    is_critical_path: true
    acceptance_criteria: Each advantage has evidence or is called unproven. Management's claims are marked as such. Two or three drivers are named.
    deliverables:
      - 'investment-business.md — how it earns, what protects that, and the drivers'

  - id: valuation
    description: |
      Value a bear, a base and a bull case that differ in the drivers. Discount five years of free cash flow and a terminal
      value, subtract net debt, and divide by the diluted shares. Where that does not suit, as for a bank or a young company,
      say so and use what does. Cross-check with a multiple. Show the terminal value's share of the total, the effect of one
      point more or less in discount rate and growth, and the growth that today's price implies, if a price is known.
    depends_on: [accounts, business]
    model_tier: 3
    verification_tier: 3
    is_critical_path: true
    acceptance_criteria: |
      The starting figures match investment-financials.csv. Each forecast input is marked as an assumption with a reason.
      Terminal growth is below the discount rate. Each result can be worked out again from its rows, and bear, base and
      bull rise in that order.
    deliverables:
      - 'investment-valuation.csv — columns: item, bear, base, bull, unit, basis'

  - id: bear-case
    description: |
      Suppose that in three years this investment has lost half its value, and explain how. Look for profit that outruns
      cash, receivables or stock that outrun sales, one-off costs that recur, debt that falls due, dilution, deals with
      insiders and a change of auditor. Rank the risks by lasting loss, and give each a figure that would show it early.
    depends_on: [accounts, business]
    acceptance_criteria: At least three risks are particular to this company, each with evidence and a warning level. Checks that the sources did not allow are named.
    deliverables:
      - 'investment-bear-case.md — how it could go wrong, and the early signs'

  - id: memo
    description: |
      Write a memo of about three pages for an investment committee. Open with the view (attractive, fairly priced,
      unattractive, or too little evidence), the range of values, and the price with its date. Then give the thesis in three
      points, where it differs from what the price implies, the scenarios with their weights, the bear case at full strength,
      what would end the thesis, and the questions still open. List assumptions and sources last.
    depends_on: [valuation, bear-case]
    model_tier: 3
    verification_tier: 2
    is_synthesis: true
    is_critical_path: true
    acceptance_criteria: |
      The view follows from value against price, and none is given on a price that is not known. The figures match the CSV
      files, and the weights add up to 100%. The top risk is answered or accepted. What would end the thesis can be measured.
    deliverables:
      - 'investment-committee-memo.md — the view, the value and what would change it'

verification:
  rules:
    - name: no-placeholders
      description: Nothing is left to fill in. Say that a figure is not reported
      type: regex
      check: &placeholder '(?i)\[(?:TBD|TODO|placeholder|(?:insert|add) (?:figure|number|data|source|citation)s?(?: here)?)\](?!\()'
      target: deliverables
      severity: error
    - name: no-failed-sums
      description: No cell holds the result of a sum that failed. Leave it empty, and say why
      type: regex
      check: '(?m),(?:#DIV/0!|#REF!|#VALUE!|NaN|-?Infinity)(?=,|$)'
      target: deliverables
      severity: error
    - name: no-promises
      description: No return is certain
      type: regex
      check: '(?i)(?<!\b(?:no|not|never|nor|nothing is)(?: an?)? )\b(?:guaranteed to (?:rise|double|outperform)|risk-free (?:profit|bet)|sure thing)\b'
      target: deliverables

memory:
  extract_types:
    - { type: reported_figure, description: A figure from the accounts with its period and page }
    - { type: assumption, description: A forecast input and the reason for it }
    - { type: red_flag, description: A sign that the accounts or the management may mislead }
  extraction_guidance: Keep the currency, the scale and the fiscal period of each figure, and do not round it.

workspace_analysis:
  scan_for:
    - '**/*.pdf — annual reports, filings and transcripts'
    - '**/*.{xlsx,csv} — statements, prices and earlier models'
    - "**/*.{pptx,docx,md} — management's presentations and the user's notes"
  guidance: Audited statements come before presentations, and a restated figure before the one first reported.

planner_examples:
  - goal: Is the pump maker in reports/ worth 42 EUR a share?
    subtasks:
      - { id: accounts, description: Take five years from the annual reports }
      - { id: business, description: Find how much of the profit is spare parts and service }
      - {
          id: valuation,
          description: Value three cases for the service margin,
          depends_on: [accounts, business],
        }
      - {
          id: bear-case,
          description: Look into the receivables and the debt that falls due,
          depends_on: [accounts, business],
        }
      - { id: memo, description: Weigh the values against 42 EUR, depends_on: [valuation, bear-case] }

replanning:
  triggers:
    - The notes to the accounts are missing, so the warning signs cannot be checked
    - The statements are restated, or do not agree with each other
  guidance: |
    Where statements are missing or disagree, or free cash flow means little, change the method and say why. Never bend an
    assumption towards the price. Too little evidence is a valid view.

tests:
  - id: wiring
    goal: Is this company worth its price?
    requires_tools: [calculator, spreadsheet, write_file]
    acceptance: &acceptance
      phases: { must_include: [accounts, business, valuation, bear-case, memo] }
      deliverables:
        must_exist:
          - investment-financials.csv
          - investment-business.md
          - investment-valuation.csv
          - investment-bear-case.md
          - investment-committee-memo.md
      verification: { forbidden_patterns: [*placeholder] }
  - id: pump-maker
    mode: live
    goal: |
      Is a made-up pump maker worth 42 EUR a share? Its last three years, in millions of EUR: revenue 400, 430, 455;
      operating profit 48, 53, 55; net profit 33, 37, 38; operating cash flow 52, 50, 44; capital spending 15, 16, 18. It has
      cash of 30, debt of 110, equity of 260, and 12 million shares. One customer brings 28% of revenue. Use only these facts.
    timeout_seconds: 3000
    acceptance: *acceptance
