# Fish completion for tracelsp.

function __tracelsp_is --description 'Whether the subcommand is one of these'
    set -l words (commandline --cut-at-cursor --current-process --tokenize)
    contains -- "$words[2]" $argv
end

function __tracelsp_levels
    string join \n trace debug info warning error fatal print text all
end

set -l first complete -c tracelsp -n __fish_use_subcommand -f
$first -a search -d 'Find messages by words, a regex or a pasted log line'
$first -a list -d 'List messages in source order'
$first -a resolve -d 'Name the statement that printed each line of a log'
$first -a diff -d 'Compare two runs by statement'
$first -a show -d 'Show a message in full'
$first -a lint -d 'Report faults in messages'
$first -a index -d 'Show counts, and what was skipped and why'
$first -a rules -d 'Show the rules in force'
$first -a serve -d 'Run the language server'
$first -l version -d 'Show the version'
complete -c tracelsp -s h -l help -d 'Show the help'

set -l any complete -c tracelsp -n 'not __fish_use_subcommand'
$any -l root -x -a '(__fish_complete_directories)' -d 'The tree'
$any -l format -x -a 'text json' -d 'How to print the results'
$any -l no-cache -d 'Neither read nor write the cache'
$any -s j -l jobs -x -d 'Number of threads'

set -l messages complete -c tracelsp -n '__tracelsp_is list search'
$messages -l format -x -a opengrok
$messages -l assertions -d 'Include assertions'
complete -c tracelsp -n '__tracelsp_is list' -l log -r -d 'Show how often each message printed in this log'

set -l filters complete -c tracelsp -n '__tracelsp_is list search resolve'
$filters -l function -x -d 'Only in this function'
$filters -l category -x -d 'Only in this category'
$filters -l level -x -a '(__fish_complete_list , __tracelsp_levels)' -d 'Only these levels'

set -l search complete -c tracelsp -n '__tracelsp_is search'
$search -l regex -d 'The query is a regular expression'
$search -l limit -x -d 'Show the best N; 0 is no limit'

set -l resolve complete -c tracelsp -n '__tracelsp_is resolve'
$resolve -l format -x -a 'quickfix csv'
$resolve -l status -x -a 'exact ambiguous continuation approximate location none' -d 'Only lines with this status'
$resolve -l only -r -d 'Only lines from this directory, file or line'
$resolve -l hide -r -d 'No lines from this directory, file or line'
$resolve -l values -d 'Show what each expression printed'
$resolve -l summary -d 'List the statements by their number of hits'
$resolve -l explain -d 'Show the share of each feature in a score'

complete -c tracelsp -n '__tracelsp_is resolve diff show' -s C -l context -x -d 'Source lines on each side'

set -l lint complete -c tracelsp -n '__tracelsp_is lint'
$lint -l format -x -a sarif
$lint -l checks -x -a 'argument-count joined-words missing-newline duplicate-text sensitive-value all' -d 'Run only these checks'

set -l serve complete -c tracelsp -n '__tracelsp_is serve'
$serve -l stdio -d 'Accepted for editors that pass it'
$serve -l clientProcessId -x -d 'Accepted for editors that pass it'

complete -c tracelsp -n '__tracelsp_is index rules serve' -f
