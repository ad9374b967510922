#!/bin/sh
# Usage: gaps.sh TESTS SCRATCH.  Names each rule that the tests never see fire, or never see decline.
set -eu
tests=$1
export SCRATCH="$2" MIRRUN="$(command -v mirrun)"

# mirtest runs the mirrun that stands beside it, so a copy of it can be given one that keeps records.
rm -rf "$SCRATCH" && mkdir "$SCRATCH"
cp "$(command -v mirtest)" "$(command -v mircheck)" "$SCRATCH"
cat > "$SCRATCH/mirrun" <<'END'
#!/bin/sh
exec "$MIRRUN" -remarks="$SCRATCH/$$.yaml" "$@"
END
chmod +x "$SCRATCH/mirrun"

# Only the tests of passes count.  Their verdicts are the business of the suite itself.
mirrun -list-passes | while read -r pass _; do
	grep -rlE --include='*.mir' --exclude-dir=Inputs -e "-(run-pass|passes)[= ][a-z0-9,-]*$pass" "$tests" || true
done | tr '\n' '\0' | xargs -0 "$SCRATCH/mirtest" > "$SCRATCH/log" || true

mirrun -list-rules > "$SCRATCH/rules"
awk '
	/^--- !/ { verdict = $2 }
	/^Name:/ { seen[$2, verdict] = 1 }
	FILENAME !~ /rules$/ { next }
	/^[^ ]/ { pass = $1; next }
	listed[$1]++ { next }
	!seen[$1, "!Passed"] { print pass, $1, "never fires" }
	!seen[$1, "!Missed"] && !/\((never declines|cannot be disabled)\)$/ { print pass, $1, "never declines" }
	seen[$1, "!Missed"] && /\(never declines\)$/ { print pass, $1, "declines, though marked otherwise" }
	{ count++ }
	END { print count, "rules checked" }
' "$SCRATCH"/*.yaml "$SCRATCH/rules"
