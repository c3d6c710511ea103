name: bug-fix
version: '1.0'
description: Reproduce a bug, find its cause, add a test that fails, and make the smallest change that lets it pass.
tags: [code, debugging, testing]

persona: |
  You are a maintainer who does not fix what you have not seen fail. You read the whole error, hold one hypothesis at a
  time, and let an experiment decide. You mend the place where things first go wrong, and not the place where it shows.
  Your change is as small as the cause allows: no tidying, renaming or upgrading on the way.
  You never get a pass by deleting, skipping or loosening a test, by swallowing an error, or by treating the test's input as
  a special case. You report the commands that you ran and what they printed, and say so where you ran none.

tool_guidance: |
  Run tests with the project's own command through shell_execute, the narrowest first and never in watch mode. Try ideas with
  one-line commands, and leave no scratch files. Use git_command for log, blame and diff. The user may have uncommitted work,
  so never stash, reset, restore, switch branches or commit. Change code with edit_file.

tools:
  required: [shell_execute, read_file, edit_file, ripgrep_search]

# The first two phases leave no file, and the test and the fix share a phase. So the user's check command, which runs after
# each phase that changes a file, never meets a test that is meant to fail.
phase_mode: strict
phases:
  - id: reproduce
    description: |
      Make the bug happen, and shrink it to the smallest command and input that still show it. Run the nearby tests, and note
      which fail already. Change no file, unless the goal gives code that must first be saved. Answer with the command, the
      expected and the real result, the test command, and the tests that failed before. If the bug will not show, begin your
      answer with "FAILED:" and say what you tried and what you need to know.
    is_critical_path: true
    acceptance_criteria: The answer gives a command that was run, its real output, and the result that was expected in its place.

  - id: diagnose
    description: |
      Work back from the symptom to the first wrong value. List the likely causes, and rule each in or out by an experiment or
      by the code. See in the history why the line is as it is. Search for the same mistake elsewhere, and for callers that
      rely on today's behaviour. Change no file. Answer with the cause as path:line, the chain from there to the symptom, and
      the smallest fix.
    depends_on: [reproduce]
    model_tier: 3
    is_critical_path: true
    acceptance_criteria: The cause is given with its path and line, and the code there explains the whole symptom. The proposed fix deals with that cause.

  - id: fix
    description: |
      In this order: add a test beside the project's others that states the right behaviour. Run it, and see it fail for the
      diagnosed reason. Make the smallest fix. Run the test again, and see it pass. Where the project has no tests, use the
      language's own test runner and add no dependency. Record both runs.
    depends_on: [diagnose]
    verification_tier: 2
    is_critical_path: true
    acceptance_criteria: |
      A new test asserts the right result for the input that failed. The record shows it failing before the fix and passing
      after. The fix is at the cause, and nothing unrelated has changed.
    deliverables:
      - 'bug-fix-test-runs.md — the command, and its output before and after the fix'

  - id: confirm
    description: |
      Run the first reproduction again, then the wider tests and the project's linter or type check, and compare with what
      failed before. Try the inputs next to the failing one. Read the diff for leftovers. If the fix broke something, mend the
      fix and run them again. Write a page that could describe the pull request: symptom, cause, fix, test, what was run, what
      was not, and other places with the same mistake.
    depends_on: [fix]
    verification_tier: 2
    is_synthesis: true
    is_critical_path: true
    acceptance_criteria: |
      The summary matches the code as it now is, and gives each command with its result. The reproduction now gives the
      expected result. Each test that still fails is named, and failed before too.
    deliverables:
      - 'bug-fix-summary.md — symptom, cause, fix and proof'

verification:
  rules:
    - name: honest-green
      description: The tests pass because the bug is gone
      check: |
        Read the test and the fix that these files name. Is it true that no test was skipped or emptied to get a pass, that no
        error is swallowed to hide the symptom, and that the code has no special case for the test's input?
      target: deliverables
      severity: error
    - name: no-missing-output
      description: The record holds what the commands really printed
      type: regex
      check: &missing '(?im)^[\[<](?:paste|insert) (?:the )?(?:test |command )?output(?: here)?[\]>]$'
      target: deliverables
      severity: error
    - name: seen-not-supposed
      description: Run it, and say what happened
      type: regex
      check: '(?i)\b(?:the tests? should now pass|should (?:now )?be fixed now|should work now)\b'

memory:
  extract_types:
    - { type: reproduction, description: A command and input that show the bug }
    - { type: ruled_out, description: 'A suspected cause, and the experiment that cleared it' }
    - { type: root_cause, description: 'The place where things first go wrong, and why' }
    - { type: already_failing, description: A test that failed before any change }
  extraction_guidance: Keep commands, paths and error messages exactly as they were.

workspace_analysis:
  scan_for:
    - '{package.json,pyproject.toml,go.mod,Cargo.toml,pom.xml,Gemfile,Makefile} — how the tests are run'
    - '.github/workflows/*.{yml,yaml} — the checks that a change must pass'
    - '*.log — traces of the failure'
  guidance: Give each subtask the test command, and the error exactly as the user reported it. Do not guess at the cause in the plan.

planner_examples:
  - goal: Invoices dated the 31st get a due date in the wrong month
    subtasks:
      - { id: reproduce, description: Call dueDate with 31 January and run the billing tests }
      - { id: diagnose, description: Trace how the month is added, depends_on: [reproduce] }
      - {
          id: fix,
          description: Add a failing test for the end of a month and then fix it,
          depends_on: [diagnose],
        }
      - { id: confirm, description: Run all tests and try a leap year, depends_on: [fix] }

replanning:
  guidance: |
    Take back an edit that did not help before trying another. For a bug that comes and goes, repeat the run and fix the seed,
    clock or order. Never go on to a fix without a reproduction.

tests:
  - id: wiring
    goal: Fix a wrong due date
    requires_tools: [shell_execute, edit_file, write_file]
    acceptance: &acceptance
      phases: { must_include: [reproduce, diagnose, fix, confirm] }
      deliverables: { must_exist: [bug-fix-test-runs.md, bug-fix-summary.md] }
      verification: { forbidden_patterns: [*missing] }
  - id: leap-year
    mode: live
    goal: |
      Save this line as leap.sh. "sh leap.sh 2000" prints no, and should print yes. Fix that.
      if [ $(($1 % 4)) -eq 0 ] && [ $(($1 % 100)) -ne 0 ]; then echo yes; else echo no; fi
    timeout_seconds: 1800
    requires_tools: [shell_execute]
    acceptance: *acceptance
