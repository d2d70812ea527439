-- Locates the server's program, and reports a missing program or a crash.

local M = {}

---The server answers `initialize` before it indexes, so this only has to cover process start.
local initialize_timeout_ms = 15000

local this_file = assert(vim.uv.fs_realpath(debug.getinfo(1, 'S').source:sub(2)))

---Returns the program on PATH, or else the one built in the checkout that contains this plugin.
---@return string
function M.find()
  local built = vim.fs.normalize(this_file .. '/../../../../../build/release/tracelsp')
  return vim.fn.executable('tracelsp') == 0 and vim.fn.executable(built) == 1 and built
    or 'tracelsp'
end

---@return string? error_message nil if the configured program can be run.
function M.get_error()
  local cmd = vim.lsp.config.tracelsp.cmd
  if type(cmd) == 'table' and vim.fn.executable(cmd[1]) == 0 then
    -- A message wider than the command line would trigger the hit-enter prompt.
    return ("cannot run '%s'. See :help tracelsp-install"):format(cmd[1])
  end
end

---The reason for the latest failure of a server, until a server starts again.
---@type string?
M.last_failure = nil

---The ids of the clients that the plugin stopped itself, whose exit is not a crash.
---@type table<integer, true>
local stopped_client_ids = {}

---@param client vim.lsp.Client
function M.stop_client(client)
  stopped_client_ids[client.id] = true
  client:stop(true)
end

---@param reason string
local function report_failure(reason)
  M.last_failure = reason
  require('tracelsp.report').warn(reason)
end

---Stops the server of `config` and reports it unless it answers `initialize` in time.
---@param config vim.lsp.ClientConfig
function M.start_initialize_timer(config)
  vim.defer_fn(function()
    for _, client in ipairs(vim.lsp.get_clients({ name = 'tracelsp', _uninitialized = true })) do
      if client.config == config and not client.initialized and not client:is_stopped() then
        report_failure("the server did not answer. Check 'cmd': see :help tracelsp-install")
        M.stop_client(client)
      end
    end
  end, initialize_timeout_ms)
end

---@param code integer
---@param signal integer
---@param client_id integer
function M.handle_exit(code, signal, client_id)
  local sigterm = 15 -- Sent by Neovim to force-stop a server.
  if stopped_client_ids[client_id] or code == 0 and (signal == 0 or signal == sigterm) then
    return
  end
  local cause = signal == 0 and 'status ' .. code or 'signal ' .. signal
  M.last_failure = ('the server crashed (%s). Run :Tracelsp restart'):format(cause)
  vim.schedule_wrap(report_failure)(M.last_failure)
end

return M
