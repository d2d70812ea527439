-- Features in a source file, beside clangd.
local test = ...

test('hover shows what a message prints and how to switch it on', function(nvim)
  nvim:start_in_source()
  nvim:send_keys('8GfvK')
  nvim:expect_visible('-debug-only=cache')
  nvim:expect_visible('evicting the entry {Name} from the shared cache to free {weigh(Size)} bytes')
end)

test("the lens lists its function's messages", function(nvim)
  nvim:start_in_source()
  nvim:send_keys('13G')
  nvim:run_command('lua vim.lsp.codelens.run()')
  nvim:expect_quickfix({ 'cache.cpp:14', 'cache.cpp:15' })
end)

test("messages lists the function's messages, with unsaved edits", function(nvim)
  nvim:start_in_source()
  nvim:send_keys('10GoLLVM_DEBUG(dbgs() <lt><lt> "not saved yet");<Esc>')
  nvim:run_command('Tracelsp messages')
  local texts = nvim:expect_quickfix({ 'cache.cpp:8', 'cache.cpp:10', 'cache.cpp:11' })
  assert(texts[3]:find('not saved yet'), texts[3])
  nvim:expect_visible('3 messages')
  nvim:send_keys('G<CR>')
  nvim:expect_cursor('cache.cpp:11')
end)

test('messages says why there is no list', function(nvim)
  nvim:start_in_source()
  nvim:run_command('Tracelsp messages')
  nvim:expect_message('not in a function')
  nvim:send_keys('5Gf*')
  nvim:run_command('Tracelsp messages')
  nvim:expect_message('weigh has no messages')
end)

test('enable copies the switch of a message, or of a function', function(nvim)
  nvim:start_in_source()
  nvim:send_keys('10Gfw')
  nvim:run_command('Tracelsp enable')
  nvim:expect_equal("vim.fn.getreg('+')", '-debug-only=lru')
  nvim:run_command('Tracelsp enable function')
  nvim:expect_equal("vim.fn.getreg('+')", '-debug-only=cache,lru')
end)

local function get_clangd_results(nvim)
  local texts = 'table.concat(vim.tbl_map(function(item) return item.text end, %s), "|")'
  nvim:send_keys('9Gfw')
  nvim:run_command('lua vim.lsp.buf.definition()')
  nvim:expect_cursor('cache.cpp:5')
  nvim:send_keys('gO')
  local outline = nvim:expect_contains(texts:format('vim.fn.getloclist(0)'), 'evict')
  nvim:send_keys('<C-w>q')
  nvim:run_command("lua vim.lsp.buf.workspace_symbol('evict')")
  return { outline, nvim:expect_contains(texts:format('vim.fn.getqflist()'), 'evict') }
end

test("clangd's definition, outline and symbol search are unchanged", function(nvim)
  nvim:start('cache.cpp', { setup = '' })
  nvim:expect_equal('#vim.lsp.get_clients({ bufnr = 0 })', 1)
  local without_tracelsp = get_clangd_results(nvim)
  nvim:start_in_source()
  local with_tracelsp = get_clangd_results(nvim)
  assert(
    vim.deep_equal(without_tracelsp, with_tracelsp),
    vim.inspect({ without_tracelsp, with_tracelsp })
  )
  -- Neovim waits for every server that it asks, so an empty answer would still cost time.
  for _, method in ipairs({
    'textDocument/definition',
    'textDocument/documentSymbol',
    'workspace/symbol',
  }) do
    nvim:expect_equal(
      ("#vim.lsp.get_clients({ bufnr = vim.fn.bufnr('cache.cpp'), method = %q })"):format(method),
      1
    )
  end
end)

test("enable after the semicolon takes that line's statement", function(nvim)
  nvim:start_in_source()
  nvim:send_keys('10G$:Tracelsp enable<CR>')
  nvim:expect_equal("vim.fn.getreg('+')", '-debug-only=lru')
end)

test("messages file lists a file's messages, also after a change of filetype", function(nvim)
  local lines = { 'void a() { puts("first text"); }', 'void b() { puts("second text"); }' }
  nvim:start(nvim:write_file('my project/kernel.tmpl', lines))
  nvim:run_command('set filetype=cpp')
  nvim:expect_visible('1 message')
  nvim:run_command('Tracelsp messages file')
  nvim:expect_quickfix({ 'kernel.tmpl:1', 'kernel.tmpl:2' })
end)

test('an error in .tracelsp.json is marked at its field, until it is corrected', function(nvim)
  local ranges = 'vim.tbl_map(function(d) return { d.col, d.end_col } end, vim.diagnostic.get(0))'
  local text = '{"rules": [{"names": "a", "levle": "info"}]}'
  nvim:start(nvim:write_file('my project/.tracelsp.json', { text }))
  nvim:expect_equal(ranges, { { 26, 33 } })
  nvim:run_command('s/levle/level/')
  nvim:expect_equal(ranges, {})
end)
