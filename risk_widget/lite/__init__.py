"""The JupyterLite site, in which Python runs in the browser."""
