var namespaceripple_1_1detail =
[
    [ "NonCopyable", "structripple_1_1detail_1_1NonCopyable.html", "structripple_1_1detail_1_1NonCopyable" ],
    [ "SampleCounter", "structripple_1_1detail_1_1SampleCounter.html", "structripple_1_1detail_1_1SampleCounter" ]
];