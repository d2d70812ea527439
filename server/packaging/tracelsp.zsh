#compdef tracelsp
# Zsh completion for tracelsp.

local -a commands options filters assertions context formats=(text json)
commands=(
  'search:find messages by words, a regex or a pasted log line'
  'list:list messages in source order'
  'resolve:name the statement that printed each line of a log'
  'diff:compare two runs by statement'
  'show:show a message in full'
  'lint:report faults in messages'
  'index:show counts, and what was skipped and why'
  'rules:show the rules in force'
  'serve:run the language server'
)
filters=(
  '*--function=[only in this function]:function: '
  '*--category=[only in this category]:category: '
  '*--level=[only these levels]:level:_sequence compadd - trace debug info warning error fatal print text all'
)
assertions=('--assertions[include assertions]')
context=('(-C --context)'{-C+,--context=}'[source lines on each side]:number: ')

if ((CURRENT == 2)); then
  _arguments '(- :)'{-h,--help}'[show the help]' '(- :)--version[show the version]' \
    '1:command:{_describe command commands}'
  return
fi

case $words[2] in
  search)
    formats+=(opengrok)
    options=($filters $assertions '--regex[the query is a regular expression]'
      '--limit=[show the best N; 0 is no limit]:number: ' '1:query: ' '*:path:_files')
    ;;
  list)
    formats+=(opengrok)
    options=($filters $assertions '*--log=[show how often each message printed in this log]:log:_files'
      '*:path:_files')
    ;;
  resolve)
    formats+=(quickfix csv)
    options=($filters $context
      '*--status=[only lines with this status]:status:(exact ambiguous continuation approximate location none)'
      '*--only=[only lines from this directory, file or line]:location:_files'
      '*--hide=[no lines from this directory, file or line]:location:_files'
      '--values[show what each expression printed]'
      '--summary[list the statements by their number of hits]'
      '--explain[show the share of each feature in a score]' '*:log:_files')
    ;;
  diff) options=($context '1:first log:_files' '2:second log:_files') ;;
  show) options=($context '1:location:_files') ;;
  lint)
    formats+=(sarif)
    options=('*--checks=[run only these checks]:check:_sequence compadd - argument-count joined-words missing-newline duplicate-text sensitive-value all'
      '*:path:_files')
    ;;
  rules) options=('1:name: ') ;;
  serve)
    options=('--stdio[accepted for editors that pass it]'
      '--clientProcessId=[accepted for editors that pass it]:process: ')
    ;;
esac

shift words
((CURRENT--))
_arguments -S $options \
  '*--root=[the tree]:folder:_files -/' \
  "--format=[how to print the results]:format:($formats)" \
  '--no-cache[neither read nor write the cache]' \
  '(-j --jobs)'{-j+,--jobs=}'[number of threads]:number: ' \
  '(- *)'{-h,--help}'[show the help]'
