"""The extra stage: bullets that live."""
