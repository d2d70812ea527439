//! Lists the calls in Rust files with syn; see ../../languages.py for the output.

use proc_macro2::{Span, TokenStream, TokenTree};
use serde_json::{Value, json};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, ExprLit, Lit, Token};

#[derive(Default)]
struct CallPrinter {
    path: String,
    qualifier: String,
    function: String,
}

fn get_last_name(path: &syn::Path) -> String {
    path.segments.last().map(|segment| segment.ident.to_string()).unwrap_or_default()
}

fn get_pieces(expression: &Expr) -> Value {
    match expression {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => json!([text.value()]),
        _ => json!([null]),
    }
}

impl CallPrinter {
    fn print_call(&self, end: Span, callee: &str, arguments: &Punctuated<Expr, Token![,]>) {
        let texts: Vec<Value> = arguments.iter().map(get_pieces).collect();
        println!("{}", json!([self.path, end.end().line, "", callee, self.function, texts]));
    }

    /// Prints the calls in tokens that are not expressions, without their texts.
    fn print_unparsed_calls(&self, tokens: TokenStream) {
        let mut callee = String::new();
        for token in tokens {
            match token {
                TokenTree::Ident(name) => callee = name.to_string(),
                TokenTree::Punct(mark) => callee.push(mark.as_char()),
                TokenTree::Literal(_) => callee.clear(),
                TokenTree::Group(group) => {
                    self.print_call(group.span_close(), &callee, &Punctuated::new());
                    self.print_unparsed_calls(group.stream());
                }
            }
        }
    }

    fn enter_scope(&self, qualifier: String, function: Option<&syn::Signature>) -> Self {
        let function = function.map_or(self.function.clone(), |signature| {
            format!("{}{}", self.qualifier, signature.ident)
        });
        Self { path: self.path.clone(), qualifier, function }
    }
}

impl<'ast> Visit<'ast> for CallPrinter {
    fn visit_item_fn(&mut self, item: &'ast syn::ItemFn) {
        visit::visit_item_fn(&mut self.enter_scope(String::new(), Some(&item.sig)), item);
    }

    fn visit_impl_item_method(&mut self, item: &'ast syn::ImplItemMethod) {
        visit::visit_impl_item_method(&mut self.enter_scope(String::new(), Some(&item.sig)), item);
    }

    fn visit_trait_item_method(&mut self, item: &'ast syn::TraitItemMethod) {
        visit::visit_trait_item_method(&mut self.enter_scope(String::new(), Some(&item.sig)), item);
    }

    fn visit_item_trait(&mut self, item: &'ast syn::ItemTrait) {
        visit::visit_item_trait(&mut self.enter_scope(format!("{}::", item.ident), None), item);
    }

    fn visit_item_impl(&mut self, item: &'ast syn::ItemImpl) {
        let mut implemented = &*item.self_ty;
        while let syn::Type::Reference(reference) = implemented {
            implemented = &reference.elem;
        }
        let qualifier = match implemented {
            syn::Type::Path(name) => get_last_name(&name.path) + "::",
            _ => String::new(),
        };
        visit::visit_item_impl(&mut self.enter_scope(qualifier, None), item);
    }

    fn visit_attribute(&mut self, attribute: &'ast syn::Attribute) {
        let callee = get_last_name(&attribute.path);
        self.print_call(attribute.bracket_token.span, &callee, &Punctuated::new());
    }

    fn visit_expr_call(&mut self, call: &'ast syn::ExprCall) {
        if let Expr::Path(name) = &*call.func {
            self.print_call(call.paren_token.span, &get_last_name(&name.path), &call.args);
        }
        visit::visit_expr_call(self, call);
    }

    fn visit_expr_method_call(&mut self, call: &'ast syn::ExprMethodCall) {
        self.print_call(call.paren_token.span, &call.method.to_string(), &call.args);
        visit::visit_expr_method_call(self, call);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::parse_terminated).unwrap_or_default();
        let callee = get_last_name(&call.path) + "!";
        self.print_call(call.span(), &callee, &arguments);
        if arguments.is_empty() {
            self.print_unparsed_calls(call.tokens.clone());
        }
        arguments.iter().for_each(|argument| self.visit_expr(argument));
    }
}

fn main() -> std::io::Result<()> {
    for path in std::io::stdin().lines() {
        let path = path?;
        if let Ok(file) = syn::parse_file(&String::from_utf8_lossy(&std::fs::read(&path)?)) {
            CallPrinter { path, ..Default::default() }.visit_file(&file);
        }
    }
    Ok(())
}
