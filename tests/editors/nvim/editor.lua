-- A child Neovim in a fresh copy of the test project, driven by keys and read from its screen.

local Editor = {}
Editor.__index = Editor

Editor.repository = vim.fs.normalize(debug.getinfo(1, 'S').source:sub(2) .. '/../../../..')
Editor.plugin = Editor.repository .. '/editors/nvim'

local timeout_ms = tonumber(vim.env.TIMEOUT_SECONDS or 120) * 1000

local clangd = [[
vim.lsp.config('clangd', {
  cmd = { 'clangd-22', '--log=error' },
  filetypes = { 'cpp' },
  root_markers = { 'compile_flags.txt' },
})
vim.lsp.enable('clangd')
]]

local plugin = ([[
vim.opt.runtimepath:append(%q)
vim.lsp.enable('tracelsp')
]]):format(Editor.plugin)

local clipboard = [[
local held = { '' }
local function copy(lines) held = lines end
local function paste() return held end
vim.g.clipboard = { copy = { ['+'] = copy }, paste = { ['+'] = paste } }
]]

function Editor.new()
  local home = assert(vim.uv.fs_mkdtemp(vim.env.TEST_DIRECTORY .. '/XXXXXX'))
  local self = setmetatable({ home = home, project = home .. '/my project' }, Editor)
  self:run_shell({ 'cp', '-r', Editor.repository .. '/tests/editors/project', self.project })
  vim.fn.mkdir(home .. '/bin')
  assert(vim.uv.fs_symlink(vim.env.TRACELSP, home .. '/bin/tracelsp'))
  return self
end

function Editor:run_shell(command)
  local result = vim.system(command, { cwd = self.home, env = { HOME = self.home } }):wait()
  assert(result.code == 0, result.stderr)
end

-- `path` is relative to the home directory.
function Editor:write_file(path, lines)
  path = self.home .. '/' .. path
  vim.fn.mkdir(vim.fs.dirname(path), 'p')
  vim.fn.writefile(lines, path)
  return path
end

-- options.setup replaces the plugin's set-up in init.lua, and options.extra follows it.
function Editor:start(file, options)
  options = options or {}
  self:close()
  local init = clangd .. clipboard .. (options.setup or plugin) .. '\n' .. (options.extra or '')
  self:write_file('.config/nvim/init.lua', vim.split(init, '\n'))
  local size = 'set columns=160 lines=50 noswapfile'
  self.job = vim.fn.jobstart({ vim.v.progpath, '--embed', '--headless', '--cmd', size, file }, {
    rpc = true,
    cwd = options.cwd or self.project,
    env = {
      HOME = self.home,
      XDG_CONFIG_HOME = self.home .. '/.config',
      XDG_DATA_HOME = self.home .. '/.local/share',
      PATH = self.home .. '/bin:' .. vim.env.PATH,
    },
  })
  self:expect_equal('vim.v.vim_did_enter', 1)
end

-- Opens a source, and waits for both servers and for the index.
function Editor:start_in_source(options)
  self:start('cache.cpp', options)
  self:expect_equal('#vim.lsp.get_clients({ bufnr = 0 })', 2)
  self:expect_visible('2 messages')
end

function Editor:close()
  if self.job then
    vim.fn.jobstop(self.job)
    vim.fn.jobwait({ self.job }, timeout_ms)
    self.job = nil
  end
end

function Editor:execute_lua(code, ...)
  return vim.rpcrequest(self.job, 'nvim_exec_lua', code, { ... })
end

function Editor:send_keys(keys)
  vim.rpcrequest(self.job, 'nvim_input', keys)
end

function Editor:run_command(text)
  self:send_keys(':' .. text:gsub('<', '<lt>') .. '<CR>')
end

local function wait_until(description, get_value, predicate)
  local value
  local deadline = vim.uv.hrtime() + timeout_ms * 1e6
  while vim.uv.hrtime() < deadline do
    value = get_value()
    if predicate(value) then
      return value
    end
    vim.wait(20)
  end
  error(
    ('expected %s, but got %s'):format(
      description,
      type(value) == 'string' and value or vim.inspect(value)
    ),
    3
  )
end

function Editor:expect_equal(expression, expected)
  wait_until(vim.inspect(expected), function()
    return self:execute_lua('return ' .. expression)
  end, function(value)
    return vim.deep_equal(value, expected)
  end)
end

function Editor:expect_contains(expression, text)
  return wait_until(vim.inspect(text), function()
    return self:execute_lua('return ' .. expression)
  end, function(value)
    return value:find(text, 1, true)
  end)
end

local screen = [[(function()
  vim.cmd.redraw()
  local rows = {}
  for row = 1, vim.o.lines do
    local cells = {}
    for column = 1, vim.o.columns do cells[column] = vim.fn.screenstring(row, column) end
    rows[row] = table.concat(cells):gsub(' +$', '')
  end
  return table.concat(rows, '\n')
end)()]]

function Editor:expect_visible(text)
  return self:expect_contains(screen, text)
end

function Editor:expect_hidden(text)
  wait_until('no ' .. text, function()
    return self:execute_lua('return ' .. screen)
  end, function(value)
    return not value:find(text, 1, true)
  end)
end

function Editor:expect_message(text)
  self:expect_contains("vim.fn.execute('messages')", text)
end

function Editor:expect_cursor(location)
  self:expect_equal("vim.fn.expand('%:t') .. ':' .. vim.fn.line('.')", location)
end

-- `places` are like 'cache.cpp:8'. Returns the items' texts.
function Editor:expect_quickfix(locations)
  self:expect_equal(
    [[vim.tbl_map(function(item)
    return vim.fs.basename(vim.fn.bufname(item.bufnr)) .. ':' .. item.lnum
  end, vim.fn.getqflist())]],
    locations
  )
  return self:execute_lua(
    'return vim.tbl_map(function(item) return item.text end, vim.fn.getqflist())'
  )
end

function Editor:assert_no_errors()
  local messages = self:execute_lua("return vim.fn.execute('messages')")
  assert(
    not messages:find('stack traceback')
      and not messages:find('E%d+:')
      and not messages:find('deprecated'),
    messages
  )
end

function Editor:get_message_history()
  local _, text = pcall(self.execute_lua, self, "return vim.fn.execute('messages')")
  return 'Messages: ' .. text
end

-- The code block that follows the line `heading` in docs/neovim.md.
function Editor.get_documented_code(heading)
  local page = table.concat(vim.fn.readfile(Editor.repository .. '/docs/neovim.md'), '\n')
  return assert(page:match('\n' .. vim.pesc(heading) .. '\n.-```%a+\n(.-)```'), heading)
end

return Editor
