# shellcheck shell=bash
# Bash completion for tracelsp.

_tracelsp() {
  local word=$2 previous=$3 command=${COMP_WORDS[1]} choices
  local options='--root --format --no-cache --jobs --help' formats='text json'
  local filters='--function --category --level'
  COMPREPLY=()
  # Bash splits --format=json into three words.
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}

  case $command in
    list) options+=" $filters --assertions --log" formats+=' opengrok' ;;
    search) options+=" $filters --assertions --regex --limit" formats+=' opengrok' ;;
    resolve)
      options+=" $filters --values --summary --explain --context --status --only --hide"
      formats+=' quickfix csv'
      ;;
    show | diff) options+=' --context' ;;
    lint) options+=' --checks' formats+=' sarif' ;;
    serve) options+=' --stdio --clientProcessId' ;;
  esac

  if ((COMP_CWORD == 1)); then
    choices='search list resolve diff show lint index rules serve --help --version'
  else
    case $previous in
      --root) compopt -o dirnames; return ;;
      --function | --category | --limit | --context | -C | --jobs | -j | --clientProcessId) return ;;
      --status) choices='exact ambiguous continuation approximate location none' ;;
      --format) choices=$formats ;;
      --checks) choices='argument-count joined-words missing-newline duplicate-text sensitive-value all' ;;
      --level)
        local before=${word%"${word##*,}"}
        mapfile -t COMPREPLY < <(compgen -P "$before" \
          -W 'trace debug info warning error fatal print text all' -- "${word##*,}")
        return
        ;;
      *)
        [[ $word == -* ]] || { compopt -o default; return; }
        choices=$options
        ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -F _tracelsp tracelsp
