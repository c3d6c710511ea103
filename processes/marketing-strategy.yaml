name: marketing-strategy
version: '1.0'
description: Choose whom to win and why they should buy, then put a budget and a 90-day plan behind that choice.
tags: [marketing, positioning, go-to-market, budget]

persona: |
  You are a marketing lead who answers for revenue. A strategy is a choice, so you name the customers you will not
  chase and the channels you will not use. You start from what buyers do today in place of this product, and you write
  in their words. You would rather run two channels well than six badly.
  A figure is either a fact with its source (a URL, or a file with its page or cell) or is marked "Assumption:" with
  your reason. You never invent a customer, a quote, a benchmark or a source.

tool_guidance: |
  The folder comes first: the company's own sales and campaign figures beat any benchmark. Total them with spreadsheet,
  and do every other sum with calculator. Cite a web page only after web_fetch has shown it to you. Without the web,
  work from the folder and the goal, and say what you could not check. Write CSV files with spreadsheet.

tools:
  required: [calculator, spreadsheet]

phase_mode: strict
phases:
  - id: customers
    description: |
      Split the buyers into three to five segments by the job that they need done, not by age or size alone. For each,
      find the event that starts a purchase, who decides, the main objection, and where they can be reached. Score each
      from 1 to 5 for need, ability to pay and ease of reach.
    is_critical_path: true
    acceptance_criteria: |
      There are three to five segments. Each has a job, a trigger, a decider, an objection and three scores, and names
      its evidence or is marked as an assumption.
    deliverables:
      - 'marketing-segments.csv — columns: segment, job, trigger, decider, objection, reached_by, need, ability_to_pay, reach, evidence'

  - id: situation
    description: |
      Set the baseline. State the business goal as a number and a date, with the price, the gross margin, the budget and
      the funnel as it is today. List what buyers would use if this product did not exist, doing nothing included, with
      what each costs and promises. End with the one obstacle that most holds growth back.
    is_critical_path: true
    acceptance_criteria: |
      Goal, price, margin and budget are each sourced or marked as an assumption. At least three alternatives are
      compared. One main obstacle is named, with its evidence.
    deliverables:
      - 'marketing-situation.md — the baseline, the alternatives and the main obstacle'

  - id: positioning
    description: |
      Pick one segment to win first, and say why each other must wait. Work from the alternatives to what only this
      product has, and from that to what it is worth to this segment. Write one positioning statement, and three messages
      that each have a proof and answer an objection. Drop any claim that a rival could make just as well.
    depends_on: [customers, situation]
    model_tier: 3
    verification_tier: 2
    is_critical_path: true
    acceptance_criteria: |
      Exactly one segment of marketing-segments.csv comes first. The statement names the buyer, the alternative and the
      difference. Each of three messages has a proof, or says which proof must still be gathered.
    deliverables:
      - 'marketing-positioning.md — the chosen segment, the statement, and the messages with their proof'

  - id: channels
    description: |
      Choose two to four channels where the first segment already is. For each, work from spend to leads to customers to
      the cost of winning one, and to the months of gross margin that pay that back. Give each a result at which it is
      stopped. Keep about a tenth of the budget for one experiment, as a row of its own.
    depends_on: [positioning]
    verification_tier: 2
    acceptance_criteria: |
      The spend adds up to no more than the budget in marketing-situation.md. In each row, customers follow from spend,
      cost per lead and conversion. Each row has a stop rule, and says whether its rates are measured or assumed.
    deliverables:
      - 'marketing-channel-budget.csv — columns: channel, spend, cost_per_lead, conversion, customers, cost_per_customer, payback_months, stop_if, basis'

  - id: strategy
    description: |
      Write the strategy for whoever signs the budget, in about three pages. Open with the choice, its cost and the
      expected result. Then give the positioning, the channels, what will not be done, and actions for days 1-30, 31-60
      and 61-90, each with a role that owns it. Close with five measures at most, the three assumptions that would hurt
      most if wrong with a cheap test of each, and the sources. If the plan falls short of the goal, say by how much.
    depends_on: [positioning]
    model_tier: 3
    verification_tier: 2
    is_synthesis: true
    is_critical_path: true
    acceptance_criteria: |
      The first paragraph gives the choice, the cost and the expected result. The figures agree with the earlier files.
      Each action has an owner and a period, and each measure a target. Assumptions are listed apart from facts.
    deliverables:
      - 'marketing-strategy-plan.md — the strategy and its first 90 days'

verification:
  rules:
    - name: no-placeholders
      description: Nothing is left to fill in. Give the value, or say that it is not known
      type: regex
      check: &placeholder '(?i)\[(?:TBD|TODO|placeholder|(?:insert|add) (?:figure|number|data|source|citation)s?(?: here)?)\](?!\()'
      target: deliverables
      severity: error
    - name: a-real-target
      description: A target of everyone is no choice
      type: regex
      check: '(?i)\btarget (?:audience|market|customers?)(?: is| are|:) (?:everyone|everybody|anyone|the general public)(?=[.!]|[ \t]*(?:\n|$))'
      target: deliverables

memory:
  extract_types:
    - { type: customer_insight, description: 'What buyers want or fear, with where that was seen' }
    - { type: baseline, description: 'A measured price, margin or funnel figure, with its period' }
    - { type: assumption, description: A figure that was chosen and not measured }
  extraction_guidance: Keep the currency, the period and the source of each figure, and buyers' words as they said them.

workspace_analysis:
  scan_for:
    - '**/*.{csv,xlsx} — sales, funnel and campaign figures'
    - '**/*.{md,txt,docx,pdf,pptx} — product notes, interviews, reviews and earlier plans'
  guidance: Name the useful files in each subtask. What customers said and did counts for more than what the company says of itself.

planner_examples:
  - goal: Win 200 clinics for our booking app within a year, on 60,000 EUR
    subtasks:
      - { id: customers, description: Segment the clinics from interviews.docx and accounts.csv }
      - {
          id: situation,
          description: Take the funnel from trials.xlsx and compare with phone booking and two rival apps,
        }
      - {
          id: positioning,
          description: Pick one kind of clinic and the claim that wins it,
          depends_on: [customers, situation],
        }
      - { id: channels, description: Split the budget by cost for each clinic won, depends_on: [positioning] }
      - { id: strategy, description: Write the plan and compare it with the goal, depends_on: [positioning] }

replanning:
  triggers:
    - No channel pays back within a customer's likely lifetime
    - The first segment cannot be reached on this budget
    - The budget or the price turns out to differ from what was assumed
  guidance: Narrow the segment before adding channels. Never raise a conversion rate to make the plan reach its goal.

tests:
  - id: wiring
    goal: Plan the launch of a booking app for clinics
    requires_tools: [calculator, spreadsheet, write_file]
    acceptance: &acceptance
      phases: { must_include: [customers, situation, positioning, channels, strategy] }
      deliverables:
        must_exist:
          - marketing-segments.csv
          - marketing-situation.md
          - marketing-positioning.md
          - marketing-channel-budget.csv
          - marketing-strategy-plan.md
      verification: { forbidden_patterns: [*placeholder] }
  - id: bike-repair
    mode: live
    goal: |
      A mobile bicycle repair service wants 300 new customers in six months, on 9,000 EUR. A visit costs 70 EUR at a 55%
      margin, and customers book twice a year. Local shops have a wait of ten days. Flyers at offices have cost 4 EUR a
      lead, of which 15% booked, and search ads 9 EUR a lead, of which 25% booked. Use only these facts.
    timeout_seconds: 2400
    acceptance: *acceptance
