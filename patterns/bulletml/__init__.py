"""BulletML, compiled to bytecode and run in a kernel.

`document` reads the XML, `compiler` makes `bytecode` of it, and a world's `machine` runs that.
`script` plays a file from Python, and `as_stage` makes a stage of one.
"""
