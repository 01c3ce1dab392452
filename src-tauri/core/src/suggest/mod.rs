//! Lines that an auditor would cite.
