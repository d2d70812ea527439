-- The commands that act on a whole log, lint reports, and a language other than C++.

local test = ...

local row_numbers = [[vim.tbl_map(function(row)
  return tonumber(row:match('%d+'))
end, vim.api.nvim_buf_get_lines(0, 1, -1, true))]]
local inserted = 'inserted libc.so ahead of every older entry'

test('the summary lists statements by count, and leads to the log and the source', function(nvim)
  nvim:start('run.log')
  nvim:run_command('Tracelsp summary')
  nvim:expect_visible('4 statements in 7 lines')
  nvim:expect_contains("vim.fn.getline('.')", '2     debug  2-5    cache.cpp:8')
  nvim:send_keys('<CR>')
  nvim:expect_cursor('run.log:2')
  nvim:send_keys('<C-w>p<C-]>')
  nvim:expect_cursor('cache.cpp:8')
end)

test('a filter takes terms, and its rows lead to the log and the source', function(nvim)
  nvim:start('run.log')
  nvim:run_command('Tracelsp filter category:cache -function:insert')
  nvim:expect_equal(row_numbers, { 2, 5 })
  nvim:send_keys('G<CR>')
  nvim:expect_cursor('run.log:5')
  nvim:run_command('Tracelsp filter status:ambiguous')
  nvim:expect_equal(row_numbers, { 6 })
  nvim:send_keys('<C-]>')
  nvim:expect_quickfix({ 'pool.cpp:6', 'pool.cpp:10' })
  nvim:run_command('Tracelsp filter status:maybe')
  nvim:expect_message("unknown status 'maybe'")
end)

test('hide accumulates statements, and only replaces them', function(nvim)
  nvim:start('run.log')
  nvim:send_keys('2G')
  nvim:run_command('Tracelsp hide')
  nvim:expect_equal(row_numbers, { 1, 3, 4, 6, 7 })
  nvim:run_command('Tracelsp hide')
  nvim:expect_equal(row_numbers, { 3, 4, 6 })
  nvim:run_command('Tracelsp only')
  nvim:expect_equal(row_numbers, { 3 })
end)

test("values shows a statement's hits as a table, also from the source", function(nvim)
  nvim:start('run.log')
  nvim:run_command('edit +9 cache.cpp')
  nvim:run_command('Tracelsp values')
  nvim:expect_visible('Line  Name     weigh(Size)\n2     libm.so  64\n5     libz.so  128')
  nvim:send_keys('G<CR>')
  nvim:expect_cursor('run.log:5')
end)

test('next hit and previous hit follow one statement, from the log or the source', function(nvim)
  nvim:start('run.log')
  nvim:send_keys('2G')
  nvim:run_command('Tracelsp next hit')
  nvim:expect_cursor('run.log:5')
  nvim:expect_visible('Name = libz.so')
  nvim:run_command('Tracelsp next hit')
  nvim:expect_message('cache.cpp:8 has no later hit')
  nvim:send_keys('<C-w>w')
  nvim:expect_cursor('cache.cpp:8')
  nvim:run_command('Tracelsp previous hit')
  nvim:expect_visible('Name = libm.so')
end)

test('a source shows which messages never printed, while a log is open', function(nvim)
  nvim:start('run.log')
  nvim:run_command('edit cache.cpp')
  nvim:expect_visible('" bytes\\n"); 2 hits')
  nvim:expect_visible('for " << Name << "\\n"); never printed')
  nvim:run_command('bdelete run.log')
  nvim:expect_hidden('never printed')
end)

test('diff opens both logs at the first divergence, beside the source', function(nvim)
  nvim:write_file('my project/good.log', { inserted, 'the least recently used was libm.so' })
  nvim:write_file('my project/bad.log', { 'noise', inserted, 'expanding $(add) in __init__ for x' })
  nvim:start('good.log')
  nvim:run_command('Tracelsp diff good.log')
  nvim:expect_message('the two runs do not diverge')
  nvim:run_command('Tracelsp diff bad.log')
  nvim:expect_cursor('good.log:2')
  nvim:expect_visible('good.log:2 continues here')
  nvim:expect_visible('bad.log:3 continues here')
  nvim:send_keys('<C-w>j')
  nvim:expect_cursor('bad.log:3')
end)

test('search takes terms, and an empty answer gives its reason', function(nvim)
  nvim:write_file('my project/legacy.c', { 'void f() { puts("caf\233 is closed"); }' })
  nvim:start('cache.cpp')
  nvim:run_command('Tracelsp search category:lru')
  nvim:expect_quickfix({ 'cache.cpp:10' })
  nvim:run_command('Tracelsp resolve zzz qqq')
  nvim:expect_message('legacy.c: not valid UTF-8')
  nvim:run_command('Tracelsp search')
  nvim:expect_visible('level: path:')
  nvim:send_keys('function:evikt')
  nvim:expect_visible('similar names: evict')
end)

local joined_words =
  { 'void f() {', '  printf("there is no companion"', '         "for this endpoint\\n");', '}' }
local lint_codes = 'vim.tbl_map(function(report) return report.code end, vim.diagnostic.get(0))'

test('a lint report has a quick fix', function(nvim)
  nvim:write_file('my project/usb.c', joined_words)
  nvim:start('usb.c')
  nvim:expect_equal(lint_codes, { 'joined-words' })
  nvim:send_keys('2Gf"')
  nvim:run_command('lua vim.lsp.buf.code_action({ apply = true })')
  nvim:expect_contains('vim.fn.getline(2)', 'companion "')
  nvim:expect_equal(lint_codes, {})
end)

test('an option turns lint off', function(nvim)
  nvim:write_file('my project/usb.c', joined_words)
  nvim:start('usb.c', { extra = 'vim.g.tracelsp = { lint = false }' })
  nvim:expect_visible('1 message')
  nvim:expect_equal(
    'vim.lsp.get_clients({ bufnr = 0 })[1].server_capabilities.codeActionProvider == nil',
    true
  )
  nvim:expect_equal(lint_codes, {})
end)

test('a Python source has lenses, and its log lines resolve', function(nvim)
  nvim:write_file(
    'my project/mill.py',
    { 'import logging', 'def grind(kind):', '    logging.info("grinding the %s slowly", kind)' }
  )
  nvim:start('mill.py')
  nvim:expect_visible('1 message')
  nvim:run_command('Tracelsp resolve INFO:root:grinding the rye slowly')
  nvim:expect_cursor('mill.py:3')
end)
