"""The bots' compiled code. It is given a view's state: the public facts and one hand."""
