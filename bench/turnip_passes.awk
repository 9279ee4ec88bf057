# For scripts/adreno. The first file names the step of each pass of the scene, and the second is Turnip's trace.
# Prints a row for each step, and fails unless each is in order.

function field(name) {
    if (!match($0, " " name "=[^,]*")) fault("the trace lacks " name)
    return substr($0, RSTART + length(name) + 2, RLENGTH - length(name) - 2)
}

function fault(what) {
    if (index(faults[step], what) == 0) faults[step] = faults[step] what "; "
    failed = 1
}

NR == FNR {
    names[++expected] = $0
    if (!($0 in bins)) steps[++step_count] = $0
    bins[$0] = 0
    next
}

/ start_render_pass / {
    in_scene = /hasDepth=true/
    if (!in_scene) next
    step = names[++seen]
    samples = field("maxSamples") + 0
    pass_bins = field("numberOfBins")
    stores = 0
    bytes[step] += 2 * field("width") * field("height") * field("storeCPP")
    if (field("ubwc") ~ /n/) fault("not compressed")
    if (field("loadCPP") + 0 != 0) fault("loads")
}

!in_scene { next }

/ start_gmem_store / {
    ++stores
    if (field("fast_path") != "1" || field("unaligned") != "0") fault("slow store or resolve")
}

/ start_slow_clear_lrz / {
    slow_clear[step] = 1
    if (samples < 4) fault("slow LRZ clear")
}

/ end_render_pass / {
    in_scene = 0
    if (field("lrz") != "true" || field("lrzDisabledAtDraw") != "-1" || field("lrzWriteDisabledAtDraw") != "-1")
        fault("LRZ lost")
    if (field("tiledRender") == "true") {
        bins[step] += pass_bins
        if (stores == 0) fault("the trace lacks its stores")
    } else if (samples > 1 || field("tilingDisableReason") !~ /^Autotune/) {
        fault("not tiled")
    }
}

END {
    print "| Step | Bins | MB stored, before compression | LRZ clear | Result |"
    print "|---|---|---|---|---|"
    for (row = 1; row <= step_count; ++row) {
        step = steps[row]
        printf "| %s | %s | %.1f | %s | %s |\n", step, (bins[step] ? bins[step] : "direct"), bytes[step] / 1e6,
            (slow_clear[step] ? "slow" : "fast"), (faults[step] ? faults[step] : "ok")
    }
    if (seen != expected) print "The trace has " seen " passes of " expected "."
    exit failed || seen != expected || seen == 0
}
