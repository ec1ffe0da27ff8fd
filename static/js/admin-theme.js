// The admin's template has no block on <html>. Not a module, so that it runs before the first paint.
document.documentElement.dataset.theme = document.currentScript.dataset.theme;
