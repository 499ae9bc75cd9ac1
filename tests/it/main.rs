mod browser;
mod enumerator;
mod laws;
mod problem_files;
mod random_problems;
mod solver;
mod statement_bank;
