-- Enables code lenses in a source; Neovim disables them by default.

local M = {}

-- Neovim 0.11 has no `enable`, and requires explicit refreshes.
M.has_auto_refresh = vim.lsp.codelens.enable ~= nil

---@param buf integer
local function update_buffer(buf)
  if
    vim.b[buf].tracelsp_lenses and #vim.lsp.get_clients({ name = 'tracelsp', bufnr = buf }) > 0
  then
    vim.lsp.codelens.refresh({ bufnr = buf }) ---@diagnostic disable-line: deprecated
  end
end

function M.refresh()
  vim.iter(vim.api.nvim_list_bufs()):each(update_buffer)
end

---@param buf integer
function M.show(buf)
  if M.has_auto_refresh then
    return vim.lsp.codelens.enable(true, { bufnr = buf })
  end
  vim.b[buf].tracelsp_lenses = true
  vim.api.nvim_create_autocmd({ 'TextChanged', 'InsertLeave' }, {
    group = vim.api.nvim_create_augroup('tracelsp.lenses', {}),
    callback = function(event)
      update_buffer(event.buf)
    end,
  })
  update_buffer(buf)
end

return M
