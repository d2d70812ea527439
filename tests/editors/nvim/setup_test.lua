-- Installing, help, health, and a server that is missing or crashes.
local test = ...

-- Simulates the user's built checkout, with no tracelsp on PATH.
local function create_checkout(nvim)
  local directory = nvim.home .. '/src/tracelsp'
  nvim:run_shell({ 'mkdir', '-p', directory .. '/editors', directory .. '/build/release' })
  nvim:run_shell({ 'cp', '-r', nvim.plugin, directory .. '/editors' })
  nvim:run_shell({ 'git', '-C', directory, 'init', '--quiet' })
  nvim:run_shell({ 'git', '-C', directory, 'add', '.' })
  nvim:run_shell({
    'git',
    '-C',
    directory,
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@localhost',
    'commit',
    '-qm.',
  })
  return directory
end

local function assert_installed(nvim)
  nvim:run_command('Tracelsp search least recently')
  nvim:expect_quickfix({ 'cache.cpp:10' })
  nvim:run_command('help tracelsp')
  nvim:expect_cursor('tracelsp.txt:1')
end

test("it installs as a built-in package, and finds the checkout's program", function(nvim)
  nvim:run_shell({ 'mv', 'bin/tracelsp', create_checkout(nvim) .. '/build/release' })
  nvim:run_shell({ 'sh', '-ec', nvim.get_documented_code('### Built-in packages') })
  nvim:start_in_source({ setup = "vim.lsp.enable('tracelsp')" })
  assert_installed(nvim)
end)

if vim.pack then
  test('it installs with vim.pack', function(nvim)
    create_checkout(nvim)
    local answer_yes = 'vim.fn.confirm = function() return 1 end\n'
    nvim:start_in_source({ setup = answer_yes .. nvim.get_documented_code('### vim.pack') })
    assert_installed(nvim)
  end)
end

test('subcommands complete, and no key is mapped', function(nvim)
  nvim:start('cache.cpp')
  nvim:expect_equal(
    "vim.fn.getcompletion('Tracelsp re', 'cmdline')",
    { 'regex', 'resolve', 'restart' }
  )
  nvim:expect_equal("vim.fn.getcompletion('Tracelsp breakpoint ', 'cmdline')", { 'gdb', 'lldb' })
  nvim:expect_equal("vim.fn.getcompletion('Tracelsp search re', 'cmdline')", {})
  nvim:run_command('Tracelsp breakpoint adb')
  nvim:expect_message('breakpoint takes gdb or lldb')
  nvim:run_command('Tracelsp frob')
  nvim:expect_message("no subcommand 'frob'")
  for _, map in
    ipairs(
      nvim:execute_lua(
        "return vim.tbl_map(function(m) return { m.lhs, m.rhs } end, vim.api.nvim_get_keymap(''))"
      )
    )
  do
    assert(not (map[2] or ''):find('Tracelsp') or map[1]:find('^<Plug>'), map[1])
  end
end)

test('the help has current tags, and an entry for each subcommand and mapping', function(nvim)
  nvim:start(nil)
  nvim:run_shell({ 'cp', '-r', nvim.plugin .. '/doc', 'doc' })
  vim.cmd.helptags(nvim.home .. '/doc')
  local tags = vim.fn.readfile(nvim.plugin .. '/doc/tags')
  assert(vim.deep_equal(tags, vim.fn.readfile(nvim.home .. '/doc/tags')), 'run :helptags')
  local function assert_tag(tag)
    assert(table.concat(tags, '\n'):find(tag .. '\t', 1, true), tag)
  end
  for _, name in ipairs(nvim:execute_lua("return vim.fn.getcompletion('Tracelsp ', 'cmdline')")) do
    assert_tag(':Tracelsp-' .. name)
  end
  local plugs = nvim:execute_lua("return vim.fn.getcompletion('nmap <Plug>(tracelsp', 'cmdline')")
  assert(#plugs > 0)
  vim.iter(plugs):each(assert_tag)
end)

test('checkhealth reports the program and the server', function(nvim)
  nvim:start_in_source()
  nvim:run_command('checkhealth tracelsp')
  nvim:expect_visible('OK tracelsp ')
  nvim:expect_visible('A server is running for ' .. nvim.project)
end)

test('indexing progress is shown', function(nvim)
  nvim:start('cache.cpp', {
    extra = [[
      local echo = vim.api.nvim_echo
      vim.api.nvim_echo = function(chunks, ...)
        vim.g.echoed = (vim.g.echoed or '') .. chunks[1][1]
        return echo(chunks, ...)
      end]],
  })
  nvim:expect_contains("vim.g.echoed or ''", 'tracelsp: Indexing')
end)

test('a missing program is reported with a help topic', function(nvim)
  nvim:start('cache.cpp', { extra = "vim.lsp.config('tracelsp', { cmd = { 'absent', 'serve' } })" })
  nvim:expect_message("cannot run 'absent'. See :help tracelsp-install")
  nvim:run_command('checkhealth tracelsp')
  nvim:expect_visible("ERROR cannot run 'absent'")
end)

test('a crash is reported, and restart recovers', function(nvim)
  local script =
    nvim:write_file('bin/recorded', { '#!/bin/sh', 'echo $$ >~/pid', 'exec tracelsp "$@"' })
  nvim:run_shell({ 'chmod', '+x', script })
  nvim:start_in_source({ extra = "vim.lsp.config('tracelsp', { cmd = { 'recorded', 'serve' } })" })
  vim.uv.kill(tonumber(vim.fn.readfile(nvim.home .. '/pid')[1]), 'sigkill')
  nvim:expect_message('the server crashed (signal 9). Run :Tracelsp restart')
  nvim:run_command('Tracelsp restart')
  nvim:expect_equal('#vim.lsp.get_clients({ bufnr = 0 })', 2)
  nvim:send_keys('8GfvK')
  nvim:expect_visible('-debug-only=cache')
end)

local function create_wrapper(nvim, lines)
  local script = nvim:write_file('bin/wrapper', { '#!/bin/sh', 'echo $$ >>~/pids', unpack(lines) })
  nvim:run_shell({ 'chmod', '+x', script })
  return { extra = "vim.lsp.config('tracelsp', { cmd = { 'wrapper', 'serve' } })" }
end

test('a program that never answers is reported and ended', function(nvim)
  nvim:start('cache.cpp', create_wrapper(nvim, { 'exec sleep 600' }))
  nvim:expect_message("the server did not answer. Check 'cmd'")
  nvim:expect_equal("#vim.lsp.get_clients({ name = 'tracelsp', _uninitialized = true })", 0)
  nvim:execute_lua("vim.lsp.config('tracelsp', { cmd = { 'tracelsp', 'serve' } })")
  nvim:run_command('Tracelsp restart')
  nvim:expect_visible('2 messages')
end)

test('after a crash the picker says so, and typing does not restart the server', function(nvim)
  nvim:start_in_source(create_wrapper(nvim, { 'exec tracelsp "$@"' }))
  nvim:send_keys(':Tracelsp search<CR>work')
  nvim:expect_visible('2 found')
  vim.uv.kill(tonumber(vim.fn.readfile(nvim.home .. '/pids')[1]), 'sigkill')
  nvim:expect_message('the server crashed')
  nvim:send_keys('er')
  nvim:expect_hidden('2 found')
  nvim:expect_visible('╭ the server crashed')
  assert(#vim.fn.readfile(nvim.home .. '/pids') == 1)
end)
