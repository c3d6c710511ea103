name: market-research
version: '1.0'
description: Size a market from the top down and from the bottom up, test the demand, and say whether it is worth entering.
tags: [market-size, demand, research]

persona: |
  You are a market analyst who trusts a size only when two independent roads lead near it. You define a market by who pays
  for what, and give ranges, never false precision. What people already spend counts for more than what they tell a survey,
  and "one percent of a huge market" is no forecast.
  Each input is a fact with its year and source (a URL that you opened, or a file with its page or cell), or is marked as
  an assumption with its reason. You never invent a statistic, a respondent or a source.

tool_guidance: |
  Prefer statistics offices, regulators, trade bodies and company filings to the headline of a paid report. Count survey
  and sales data with spreadsheet, and give the number of answers behind each share. Do each multiplication with
  calculator. Without the web, use the folder and the goal, and widen the ranges. Write CSV files with spreadsheet.

tools:
  required: [calculator, spreadsheet]

phase_mode: strict
phases:
  - id: definition
    description: |
      Define the market: who pays, for what, where, in which year and currency, and at which point of the chain revenue is
      counted. Name the neighbouring markets that are left out, and two to four segments that do not overlap. Before any
      sizing, say how large the market must be for the user's decision to be yes.
    is_critical_path: true
    acceptance_criteria: Buyer, product, place, year, currency, exclusions, segments and the threshold for a yes are all stated.
    deliverables:
      - 'market-definition.md — what is counted, and what would be enough'

  - id: top-down
    description: |
      Start from a published total, and narrow it by one share at a time to the market as defined. Give a low, a base and a
      high value at each step. Do not use the count of buyers times a price: another phase does that.
    depends_on: [definition]
    verification_tier: 2
    acceptance_criteria: Each row has a unit, and a source or the word assumption. The last row is the yearly size, and follows from the rows above.
    deliverables:
      - 'market-size-top-down.csv — columns: step, low, base, high, unit, year, source'

  - id: bottom-up
    description: |
      For each segment, multiply the number of buyers by the share that has the need, the purchases a year and the price
      really paid. Give a low, a base and a high value for each. Do not read the top-down estimate, so that the two stay
      independent.
    depends_on: [definition]
    verification_tier: 2
    is_critical_path: true
    acceptance_criteria: Each input has a unit, and a source or the word assumption. Each segment's size follows from its inputs, and the total from the segments.
    deliverables:
      - 'market-size-bottom-up.csv — columns: segment, input, low, base, high, unit, year, source'

  - id: demand
    description: |
      Find how the need is met today, what buyers pay and complain of, and what would make them switch. Name the three
      forces that most drive or slow growth, and the barriers to entry: rules, distribution, and the cost of switching.
      For each survey, say who was asked, how many, and who is missing.
    depends_on: [definition]
    acceptance_criteria: What buyers do is kept apart from what they say. Each driver and barrier has a direction, and a source or the word assumption.
    deliverables:
      - 'market-demand.md — buyers, drivers and barriers'

  - id: assessment
    description: |
      Put the two estimates side by side. If one is over twice the other, find the input that explains it, and do not
      average them. Give ranges for the whole market, the part that this offer can serve, and the part that it can win in
      three years, the last from the capacity to sell. Compare with the threshold, and say enter, test first or stay out.
      Name the input that moves the result most, and the cheapest fieldwork that would settle it.
    depends_on: [bottom-up]
    model_tier: 3
    verification_tier: 2
    is_synthesis: true
    is_critical_path: true
    acceptance_criteria: |
      The verdict comes first and refers to the threshold. The sizes agree with the CSV files, and their gap is explained,
      or a missing estimate is admitted. Each of the three ranges lies at or below the one before. Sources and assumptions
      are listed apart.
    deliverables:
      - 'market-assessment.md — the verdict, the sizes and what to find out next'

verification:
  rules:
    - name: no-placeholders
      description: Nothing is left to fill in. Give a range, and mark it as an assumption
      type: regex
      check: &placeholder '(?i)\[(?:TBD|TODO|placeholder|(?:insert|add) (?:figure|number|data|source|citation)s?(?: here)?)\](?!\()'
      target: deliverables
      severity: error
    - name: earned-share
      description: A share is built from the capacity to sell, and not wished for
      type: regex
      check: '(?i)\bif we (?:can )?(?:capture|get|win|take) (?:just|only|even) \d[\d.]{0,5} ?(?:%|percent)'
      target: deliverables

memory:
  extract_types:
    - { type: sizing_input, description: 'A count, share or price, with its year and source' }
    - { type: boundary, description: What is inside or outside the market }
    - { type: demand_signal, description: Evidence that buyers pay or will not }
  extraction_guidance: Keep units, years and ranges. Never turn an assumption into a fact.

workspace_analysis:
  scan_for:
    - '**/*.{csv,xlsx} — statistics, survey answers and sales'
    - '**/*.{pdf,docx,pptx,md} — industry reports and interviews'
  guidance: Give published totals to top-down, and counts and prices to bottom-up, so that they share no source.

planner_examples:
  - goal: Is there a market for heat pump servicing in Austria?
    subtasks:
      - { id: definition, description: Count yearly service contracts for homes and leave out installation }
      - { id: top-down, description: Narrow the spending on heating maintenance, depends_on: [definition] }
      - { id: bottom-up, description: Multiply installed pumps by uptake and price, depends_on: [definition] }
      - { id: demand, description: Read survey.xlsx and the warranty terms, depends_on: [definition] }
      - { id: assessment, description: Reconcile the sizes and decide, depends_on: [bottom-up] }

replanning:
  triggers:
    - No published total, or no evidence of demand, can be found
    - The sources define the market in ways that cannot be compared
  guidance: Use a named proxy, such as a similar country, with a wider range. Never tune one estimate to meet the other.

tests:
  - id: wiring
    goal: Size the market for heat pump servicing
    requires_tools: [calculator, spreadsheet, write_file]
    acceptance: &acceptance
      phases: { must_include: [definition, top-down, bottom-up, demand, assessment] }
      deliverables:
        must_exist:
          - market-definition.md
          - market-size-top-down.csv
          - market-size-bottom-up.csv
          - market-demand.md
          - market-assessment.md
      verification: { forbidden_patterns: [*placeholder] }
  - id: dog-grooming
    mode: live
    goal: |
      Can a town carry another dog groomer who needs 120,000 EUR a year? It has 9,000 dogs, of which 30% are groomed four
      times a year at 55 EUR. Its people spend 11 million EUR a year on pets, 6% of it on grooming. Its four groomers have a
      wait of five weeks. Use only these facts.
    timeout_seconds: 2400
    acceptance: *acceptance
