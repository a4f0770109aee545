"""The pages in docs/, served in the site, with an anchor for every rule."""
