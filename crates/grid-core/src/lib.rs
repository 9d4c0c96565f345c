//! N-dimensional grids for contests: parsing, neighbours and searches.
