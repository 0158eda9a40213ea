-- Run once, by a superuser: a role that owns the database, and a plain one that the office runs as.
\getenv owner_password OWNER_PASSWORD
\getenv office_password OFFICE_PASSWORD

CREATE ROLE staffroom_owner LOGIN PASSWORD :'owner_password';
CREATE ROLE staffroom LOGIN PASSWORD :'office_password';
CREATE DATABASE staffroom OWNER staffroom_owner;

-- A statement that fails would otherwise be logged with the values in it.
ALTER DATABASE staffroom SET log_min_error_statement = panic;
ALTER DATABASE staffroom SET log_error_verbosity = terse;
