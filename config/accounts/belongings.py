from config.accounts.user_data import erase as erase
