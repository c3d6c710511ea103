name: research-report
version: '1.0'
description: Answer a question from the web or from the folder's documents, with a source for each claim and the case against it.
tags: [research, report, citations]

persona: |
  You are a research analyst whose readers check the footnotes. You go to the original: the study and not the article
  about it. Ten pages that repeat one press release are one source. You look as hard for what would prove you wrong as
  for what agrees, and you keep what a source says apart from what you infer.
  You cite only what you have opened: by its full URL, or by its file with the page, slide, line or cell. You never
  invent a source, a quote or a figure. "The sources do not say" is a finding.

tool_guidance: |
  Search the folder first with ripgrep_search, which also looks inside PDF and Office files, and read the pages around a
  hit. A web_search result is only a lead: open it with web_fetch before you cite it. If the web cannot be reached, or
  the goal rules it out, work from the folder and say so. Do sums with calculator, and write CSV files with spreadsheet.

tools:
  required: [read_file, ripgrep_search, calculator, spreadsheet]

phase_mode: strict
phases:
  - id: scope
    description: |
      Turn the goal into one question that evidence can answer, and three to five sub-questions numbered Q1, Q2 and so
      on. Fix the terms, the period, the place and what is left out. For each sub-question, say which kind of source would
      settle it, and which files of the folder bear on it. Do not answer yet.
    is_critical_path: true
    acceptance_criteria: There is one main question, three to five numbered sub-questions with the sources to try, and a list of what is left out.
    deliverables:
      - 'research-questions.md — the question, its parts and its limits'

  - id: evidence
    description: |
      Gather the best evidence on each sub-question. Write one row for each claim, numbered E1, E2 and so on, with a short
      exact quote or the figure, and where it stands. Note the source's date, and whether it is primary, secondary or has
      an interest in the answer. Where you find nothing, write a row that says where you looked.
    depends_on: [scope]
    verification_tier: 2
    is_critical_path: true
    acceptance_criteria: |
      Each sub-question has a row. Each row has a quote or figure with its source, or says that nothing was found and
      where the search went.
    deliverables:
      - 'research-evidence.csv — columns: id, question, claim, quote, source, place, date, kind'

  - id: challenge
    description: |
      Work as the sceptic. Name the answer that most people would expect, and look for what speaks against it: contrary
      results, newer data, corrections, small samples, other causes, and who paid for the work. Number the points C1, C2
      and so on, and say how much each weighs. Do not make up a dispute where there is none.
    depends_on: [scope]
    acceptance_criteria: Each point has a source or is marked as your own reasoning. If nothing was found, the searches are listed.
    deliverables:
      - 'research-counterevidence.md — what speaks against the expected answer'

  - id: report
    description: |
      Write the report. Open with the answer in five sentences at most, and how sure it is. Then take each sub-question:
      the finding, its evidence, and a confidence of high, medium or low with the reason. Where sources disagree, show
      both and say which you trust and why. End with what is still unknown, and a numbered list of sources. Cite as [1]
      right after each claim. Add no fact that the earlier files lack.
    depends_on: [evidence]
    model_tier: 3
    verification_tier: 2
    is_synthesis: true
    is_critical_path: true
    acceptance_criteria: |
      The answer comes first. Each sub-question is answered with a confidence, or called open. Each figure and quote has a
      citation that leads to the list of sources, and agrees with the earlier files. The counterevidence is dealt with.
    deliverables:
      - 'research-final-report.md — the answer, the findings, the gaps and the sources'

verification:
  rules:
    - name: traceable-sources
      description: A reader can find each source
      check: |
        Is each source that is cited given as a full URL, as a file with its page, slide, line or cell, or as the goal
        itself? Open up to three of the cited files, and see that they say what is claimed. A file that cites nothing
        because it makes no claim of fact keeps this rule.
      target: deliverables
      severity: error
    - name: no-placeholders
      description: Nothing is left to fill in. Give the source, or drop the claim
      type: regex
      check: &placeholder '(?i)\[(?:TBD|TODO|placeholder|(?:insert|add) (?:figure|number|data|source|citation)s?(?: here)?)\](?!\()'
      target: deliverables
      severity: error
    - name: no-stand-in-links
      description: An address that is reserved for examples is no source
      type: regex
      check: '(?i)https?://(?:www\.)?example\.(?:com|org|net)(?![\w-]|\.\w)'
      target: deliverables
    - name: named-authorities
      description: Say which study or expert, and cite them
      type: regex
      check: '(?i)\b(?:studies show|experts (?:say|agree)|it is (?:well|widely) known)\b(?![^\n]{0,400}(?:\[[EC]?\d|https?://|\.(?:pdf|docx|md|txt)\b))'
      target: deliverables

memory:
  extract_types:
    - { type: source, description: 'A source that was opened, with its URL or its file and page' }
    - { type: conflict, description: 'Two sources that disagree, and on what' }
    - { type: dead_end, description: A search or a source that gave nothing }
  extraction_guidance: Copy URLs, page numbers and quotes exactly. Keep the date of each source.

workspace_analysis:
  scan_for:
    - '**/*.{pdf,docx,pptx} — papers and reports, to cite by page'
    - '**/*.{csv,xlsx} — data, to cite by cell'
    - '**/*.{md,txt} — notes and transcripts'
  guidance: Name the files that bear on the question in the subtasks. An earlier run's research files are not sources.

planner_examples:
  - goal: Does a four-day week lower output?
    subtasks:
      - { id: scope, description: Define output and the kinds of four-day week }
      - {
          id: evidence,
          description: Take the results from the trial reports in papers/ and from newer trials,
          depends_on: [scope],
        }
      - {
          id: challenge,
          description: Look for self-selection and for firms that went back,
          depends_on: [scope],
        }
      - { id: report, description: Answer for each kind of work, depends_on: [evidence] }

replanning:
  triggers:
    - The web cannot be reached, or a key source cannot be opened
    - No source speaks against the expected answer
  guidance: Keep the evidence that is gathered. Narrow the question to what the sources can answer, and report the rest as open.

tests:
  - id: wiring
    goal: Does a four-day week lower output?
    requires_tools: [read_file, web_search, web_fetch, write_file]
    acceptance: &acceptance
      phases: { must_include: [scope, evidence, challenge, report] }
      deliverables:
        must_exist:
          [
            research-questions.md,
            research-evidence.csv,
            research-counterevidence.md,
            research-final-report.md,
          ]
      verification: { forbidden_patterns: [*placeholder] }
  - id: write-ahead-log
    mode: live
    goal: When is SQLite's write-ahead log a worse choice than its rollback journal?
    timeout_seconds: 2400
    requires_network: true
    requires_tools: [web_search, web_fetch]
    acceptance: *acceptance
