-- Shows the statement's location after each visible log line, and the hit count after each visible
-- statement. Neovim's own inlay hints request the whole buffer, which for a long log is slow and
-- gets a truncated response.

local M = {}

local namespace = vim.api.nvim_create_namespace('tracelsp.hints')

---@param win integer
local function update_window(win)
  local buf = vim.api.nvim_win_get_buf(win)
  local client = vim.lsp.get_clients({ name = 'tracelsp', bufnr = buf })[1]
  if not client or not vim.b[buf].tracelsp_hints then
    return
  elseif vim.lsp.inlay_hint.is_enabled({ bufnr = buf }) then
    return vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  end
  -- Prefetches one window height on each side, for scrolling.
  local margin = vim.api.nvim_win_get_height(win)
  local first = math.max(vim.fn.line('w0', win) - margin, 0)
  local last = math.min(vim.fn.line('w$', win) + margin, vim.api.nvim_buf_line_count(buf))
  local version = vim.b[buf].changedtick
  client:request('textDocument/inlayHint', {
    textDocument = { uri = vim.uri_from_bufnr(buf) },
    range = { start = { line = first, character = 0 }, ['end'] = { line = last, character = 0 } },
  }, function(_, hints)
    if not vim.api.nvim_buf_is_loaded(buf) or vim.b[buf].changedtick ~= version then
      return
    end
    vim.api.nvim_buf_clear_namespace(buf, namespace, first, last)
    for _, hint in ipairs(hints or {}) do
      vim.api.nvim_buf_set_extmark(buf, namespace, hint.position.line, 0, {
        virt_text = { { hint.label, 'LspInlayHint' } },
        hl_mode = 'combine',
        strict = false,
      })
    end
  end, buf)
end

function M.refresh()
  vim.iter(vim.api.nvim_tabpage_list_wins(0)):each(update_window)
end

---@param buf integer
function M.show(buf)
  vim.b[buf].tracelsp_hints = true
  vim.api.nvim_create_autocmd(
    { 'WinScrolled', 'BufWinEnter', 'TabEnter', 'TextChanged', 'InsertLeave' },
    {
      group = vim.api.nvim_create_augroup('tracelsp.hints', {}),
      callback = vim.schedule_wrap(M.refresh),
    }
  )
  M.refresh()
end

return M
