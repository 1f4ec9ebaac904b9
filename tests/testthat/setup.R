withr::local_options(cli.progress_show_after = Inf, .local_envir = teardown_env())
