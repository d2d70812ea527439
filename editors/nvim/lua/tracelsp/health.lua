-- `:checkhealth tracelsp`

local M = {}

local health = vim.health

local function check_program()
  local error_message = require('tracelsp.program').get_error()
  local cmd = vim.lsp.config.tracelsp.cmd
  if error_message then
    health.error(error_message)
  elseif type(cmd) == 'table' then
    local version = vim.system({ cmd[1], '--version' }, { text = true }):wait(10000)
    local path = vim.fn.exepath(cmd[1])
    if version.code == 0 then
      health.ok(('%s (%s)'):format(vim.trim(version.stdout), path))
    else
      health.error(
        ('%s does not run: %s'):format(path, version.stderr),
        'Install or build it again.'
      )
    end
  end
end

local function check_servers()
  if vim.lsp.is_enabled and not vim.lsp.is_enabled('tracelsp') then
    health.warn('Hover and lenses are off.', "Add vim.lsp.enable('tracelsp') to your init.lua.")
  end
  local clients = vim.lsp.get_clients({ name = 'tracelsp' })
  for _, client in ipairs(clients) do
    local roots = table.concat(require('tracelsp.root').get_server_roots(client), ', ')
    health.ok('A server is running for ' .. (roots ~= '' and roots or 'the open files only'))
  end
  if #clients == 0 then
    health.info('No server is running. One starts with the first source file, log or command.')
  end
  local log_path = vim.lsp.log.get_filename()
  health.info('If a server crashes, its stderr is in ' .. log_path)
end

local function check_options()
  for name in pairs(vim.g.tracelsp or {}) do
    if require('tracelsp.options').defaults[name] == nil then
      health.warn(("vim.g.tracelsp has no option '%s'."):format(name), 'See :help g:tracelsp')
    end
  end
  if vim.fn.has('clipboard') == 0 then
    health.info('There is no clipboard tool, so commands use the unnamed register.')
  end
end

function M.check()
  health.start('tracelsp')
  check_program()
  check_servers()
  check_options()
end

return M
