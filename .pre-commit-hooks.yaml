- id: hygiene
  name: hygiene
  description: Checks what is staged for leaks, dead links, stale config and undeclared programs.
  language: node
  entry: hygiene --staged
  stages: [pre-commit, pre-merge-commit, manual]
  pass_filenames: false
  always_run: true
  minimum_pre_commit_version: 3.2.0

- id: hygiene-pre-push
  name: hygiene (push)
  description: Checks the commits being pushed. pre-commit passes on only the first ref of a push.
  language: node
  # pre-commit consumes git's lines, so this writes the line again from its variables.
  entry: >-
    sh -c 'printf "HEAD %s %s %s\n"
    "$(git rev-parse "${PRE_COMMIT_TO_REF:-$PRE_COMMIT_LOCAL_BRANCH}")"
    "$PRE_COMMIT_REMOTE_BRANCH"
    "$(git rev-parse "${PRE_COMMIT_FROM_REF:-0000000000000000000000000000000000000000}")"
    | hygiene pre-push "$PRE_COMMIT_REMOTE_NAME" "$PRE_COMMIT_REMOTE_URL"'
  stages: [pre-push]
  pass_filenames: false
  always_run: true
  minimum_pre_commit_version: 3.2.0
