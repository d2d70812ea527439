-- The configuration that `vim.lsp.enable('tracelsp')` reads.

local hints = require('tracelsp.hints')
local lenses = require('tracelsp.lenses')
local program = require('tracelsp.program')
local root = require('tracelsp.root')

---@type table<string, lsp.Handler>
local handlers = {
  ['workspace/inlayHint/refresh'] = function(...)
    hints.refresh()
    return vim.lsp.handlers['workspace/inlayHint/refresh'](...)
  end,
}
if not lenses.has_auto_refresh then
  handlers['workspace/codeLens/refresh'] = function()
    lenses.refresh()
    return vim.NIL
  end
end

---@type vim.lsp.Config
return {
  cmd = { program.find(), 'serve' },
  filetypes = vim.list_extend({ 'log', 'json', 'jsonc' }, root.source_filetypes),
  root_dir = function(buf, on_dir)
    local is_log = vim.bo[buf].filetype == 'log'
    if root.is_source(buf) or root.is_config(buf) then
      on_dir(root.find(buf))
    elseif is_log and require('tracelsp.log').exceeds_size_limit(buf) then
      local notice = 'a log over 64 MiB has only the commands, with no hover, hints or hit counts'
      vim.schedule_wrap(require('tracelsp.report').info)(notice)
    elseif is_log and root.find(buf) then
      on_dir(root.find(buf))
    end
  end,
  before_init = function(params, config)
    local defaults = { lint = require('tracelsp.options').get().lint }
    params.initializationOptions = vim.tbl_extend('keep', config.init_options or {}, defaults)
    program.last_failure = nil
    program.start_initialize_timer(config)
  end,
  on_init = function(client)
    local directories = root.added_roots[client.root_dir]
    if directories then
      require('tracelsp.server').send_added_roots(client, directories)
    end
  end,
  -- Neovim shows only the last server's symbols, so these would replace clangd's.
  init_options = { workspaceSymbols = false },
  capabilities = { workspace = { codeLens = { refreshSupport = true } } },
  commands = {
    ['tracelsp.showMessages'] = function(command)
      local report = require('tracelsp.report')
      report.run_protected(require('tracelsp.lists').list_function_messages, command.arguments[1])
    end,
  },
  handlers = handlers,
  on_exit = program.handle_exit,
}
