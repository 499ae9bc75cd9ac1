mod statement_bank;
