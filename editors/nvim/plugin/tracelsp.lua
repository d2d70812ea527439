-- Defines the command, the mappings and the highlights. The modules load on first use.

if vim.g.loaded_tracelsp then
  return
end
vim.g.loaded_tracelsp = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('tracelsp needs Neovim 0.11 or later', vim.log.levels.ERROR)
  return
end

vim.filetype.add({
  pattern = {
    -- The negative priority preserves Neovim's own detection of specific .log names.
    ['.*%.[lL][oO][gG]'] = { 'log', { priority = -1 } },
    -- A rotated log, such as run.log.1, which Neovim would detect as a man page.
    ['.*%.[lL][oO][gG][.-]%d[%d._-]*'] = 'log',
  },
})

vim.api.nvim_create_user_command('Tracelsp', function(invocation)
  require('tracelsp.command').run(invocation)
end, {
  nargs = '+',
  range = true,
  desc = 'Find log messages and the statements that print them',
  complete = function(prefix, line, cursor)
    return require('tracelsp.command').complete(prefix, line:sub(1, cursor))
  end,
})

for name, desc in pairs({
  ['messages'] = "List the function's messages",
  ['search'] = 'Search messages as you type',
  ['regex'] = 'Search messages by regex as you type',
  ['resolve'] = 'Go to the statement that printed this line',
  ['clipboard'] = 'Go to the statement that printed the clipboard',
  ['next'] = 'Step to the next log line',
  ['previous'] = 'Step to the previous log line',
  ['next-hit'] = 'Step to the next hit of this statement',
  ['previous-hit'] = 'Step to the previous hit of this statement',
  ['summary'] = 'Summarize the log by statement',
  ['only'] = "Show only this statement's log lines",
  ['hide'] = "Hide this statement's log lines",
  ['values'] = "Show this statement's values as a table",
  ['stop'] = 'Stop stepping through the log',
  ['enable'] = 'Copy how to switch the message on',
  ['enable-function'] = "Copy how to switch the function's messages on",
  ['breakpoint-gdb'] = 'Copy a gdb breakpoint for this log line',
  ['breakpoint-lldb'] = 'Copy an lldb breakpoint for this log line',
}) do
  local command = ('<Cmd>Tracelsp %s<CR>'):format((name:gsub('-', ' ')))
  local modes = name == 'resolve' and { 'n', 'x' } or 'n'
  vim.keymap.set(modes, ('<Plug>(tracelsp-%s)'):format(name), command, { desc = desc })
end

for name, link in pairs({
  TracelspStatement = 'DiffText',
  TracelspValues = 'DiagnosticVirtualTextInfo',
  TracelspUnsure = 'DiagnosticVirtualTextWarn',
  TracelspPlace = 'Comment',
}) do
  vim.api.nvim_set_hl(0, name, { link = link, default = true })
end

local group = vim.api.nvim_create_augroup('tracelsp', {})

---@param event vim.api.keyset.create_autocmd.callback_args
---@return boolean
local function is_tracelsp_event(event)
  local client = vim.lsp.get_client_by_id(event.data.client_id)
  return client ~= nil and client.name == 'tracelsp'
end

-- Neovim silently skips a server whose program is not executable.
vim.api.nvim_create_autocmd('FileType', {
  group = group,
  pattern = { 'c', 'cpp' },
  callback = function()
    local enabled = vim.lsp.is_enabled and vim.lsp.is_enabled('tracelsp')
    local error_message = enabled and require('tracelsp.program').get_error()
    if error_message then
      vim.notify_once('tracelsp: ' .. error_message, vim.log.levels.WARN)
    end
  end,
})

-- An autocommand, because a user's `on_attach` would override the plugin's.
vim.api.nvim_create_autocmd('LspAttach', {
  group = group,
  callback = function(event)
    if not is_tracelsp_event(event) then
      return
    end
    local options = require('tracelsp.options').get()
    if vim.bo[event.buf].filetype == 'log' then
      require('tracelsp.log_watcher').watch_buffer(event.buf)
    elseif options.lenses and require('tracelsp.root').is_source(event.buf) then
      require('tracelsp.lenses').show(event.buf)
    end
    if options.hints then
      require('tracelsp.hints').show(event.buf)
    end
  end,
})

vim.api.nvim_create_autocmd('LspProgress', {
  group = group,
  callback = function(event)
    if is_tracelsp_event(event) then
      require('tracelsp.report').progress(event.data.params.value)
    end
  end,
})
