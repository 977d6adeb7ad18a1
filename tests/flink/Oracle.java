import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import org.apache.flink.api.common.eventtime.*;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.checkpoint.SubTaskInitializationMetricsBuilder;
import org.apache.flink.runtime.event.WatermarkEvent;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.*;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.*;
import org.apache.flink.streaming.api.datastream.*;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.functions.timestamps.BoundedOutOfOrdernessTimestampExtractor;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.graph.StreamConfig;
import org.apache.flink.streaming.api.operators.*;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.api.windowing.assigners.*;
import org.apache.flink.streaming.api.windowing.triggers.*;
import org.apache.flink.streaming.api.windowing.windows.*;
import org.apache.flink.streaming.runtime.io.PushingAsyncDataInput.DataOutput;
import org.apache.flink.streaming.runtime.operators.TimestampsAndWatermarksOperatorFactory;
import org.apache.flink.streaming.runtime.streamrecord.*;
import org.apache.flink.streaming.runtime.tasks.*;
import org.apache.flink.streaming.runtime.watermarkstatus.*;
import org.apache.flink.util.*;
import org.apache.flink.util.clock.Clock;
import org.apache.flink.util.function.ThrowingRunnable;

/**
 * Answers scenarios (docs/scenario.md, integer times only) with Apache Flink's own operators.
 *
 * <p>A local Flink job hosts, per scenario, one TimestampsAndWatermarksOperator per partition, the
 * StatusWatermarkValve and the window operator that the DataStream API builds. Only the clock and
 * the channels between them are simulated, which makes a run repeatable.
 */
@SuppressWarnings({"unchecked", "rawtypes", "deprecation"})
public class Oracle {
    static final ObjectMapper JSON = new ObjectMapper();
    static final OutputTag<Integer> LATE = new OutputTag<>("late", Types.INT);

    /** The scenario being answered. Records are indexes into its input. */
    static Run run;

    static PrintWriter out;
    static boolean bench;

    /** Arguments: a file with one scenario per line, then optionally --bench. */
    public static void main(String[] args) throws Exception {
        bench = args.length > 1 && args[1].equals("--bench");
        out = new PrintWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8), true);
        var env = StreamExecutionEnvironment.createLocalEnvironment(1, new Configuration());
        env.fromData(args[0])
                .keyBy(path -> "", Types.STRING)
                .transform("host", Types.STRING, new Host())
                .sinkTo(new DiscardingSink<>());
        env.execute();
        System.exit(0);
    }

    /** Lends its running task to the operators under test. */
    static class Host extends AbstractStreamOperator<String>
            implements OneInputStreamOperator<String, String> {
        @Override
        public void processElement(StreamRecord<String> path) throws Exception {
            try (var lines = Files.newBufferedReader(Path.of(path.getValue()))) {
                for (String line; (line = lines.readLine()) != null; ) {
                    if (line.isBlank()) continue;
                    JsonNode parsed = JSON.readTree(line);
                    JsonNode scenario = parsed.has("scenario") ? parsed.get("scenario") : parsed;
                    run = new Run(scenario, getContainingTask(), getOperatorConfig());
                    out.println(run.answer());
                }
            }
        }
    }

    record Item(long at, long time, String key, double value, int partition, JsonNode json) {}

    /** What happens first within one millisecond. */
    enum Phase { DELIVERY, INPUT, TICK, WINDOW_TIMER }

    record Due(long at, Phase phase, long order, FutureTask<?> action) {}

    static class Run {
        final JsonNode scenario;
        final StreamTask<?, ?> task;
        final StreamConfig hostConfig;
        final List<Item> items = new ArrayList<>();
        final int[] eventNumbers;
        /** Each event's place in the order of arrival at the operator. */
        final int[] arrivals;
        int arrived;
        final long[] lags;
        final List<StreamOperator<?>> operators = new ArrayList<>();
        final ArrayNode results = JSON.createArrayNode();
        final PriorityQueue<Due> agenda = new PriorityQueue<>(
                Comparator.comparingLong(Due::at).thenComparing(Due::phase).thenComparingLong(Due::order));
        long now, scheduled, firings, watermark = Long.MIN_VALUE;
        int openPartitions;

        Run(JsonNode scenario, StreamTask<?, ?> task, StreamConfig hostConfig) {
            this.scenario = scenario;
            this.task = task;
            this.hostConfig = hostConfig;
            eventNumbers = new int[scenario.path("input").size()];
            arrivals = new int[eventNumbers.length];
            int events = 0;
            for (JsonNode item : scenario.path("input")) {
                eventNumbers[items.size()] = item.has("time") ? events++ : -1;
                items.add(new Item(item.get("at").asLong(), item.path("time").asLong(),
                        item.path("key").asText(""), item.path("value").asDouble(1),
                        item.path("partition").asInt(0), item));
            }
            lags = new long[scenario.path("partitions").asInt(1)];
            JsonNode lag = scenario.path("lag");
            Arrays.setAll(lags, p -> (lag.isArray() ? lag.get(p) : lag).asLong(0));
            openPartitions = lags.length;
        }

        String answer() throws Exception {
            if (items.isEmpty()) return "[]";
            long interval = scenario.path("watermark").path("interval").asLong(200);
            task.getExecutionConfig().setAutoWatermarkInterval(interval);
            now = Math.floorDiv(items.get(0).at, interval) * interval;
            long horizon = items.get(items.size() - 1).at + Arrays.stream(lags).max().getAsLong() + interval;

            OneInputStreamOperator<Integer, Object> windows = open(windowFactory(), Phase.WINDOW_TIMER, new Results());
            var valve = new StatusWatermarkValve(lags.length);
            var sources = new ArrayList<OneInputStreamOperator<Integer, Integer>>();
            for (int p = 0; p < lags.length; p++) {
                var factory = new TimestampsAndWatermarksOperatorFactory<>(strategy(), true);
                sources.add(open(factory, Phase.TICK, new Channel(p, valve, windows)));
            }

            long began = System.nanoTime();
            for (int i = 0; i < items.size(); i++) {
                Item item = items.get(i);
                runAgenda(item.at, Phase.INPUT);
                now = item.at;
                if (item.json.has("time") || item.json.has("watermark")) {
                    sources.get(item.partition).processElement(new StreamRecord<>(i));
                } else if (item.json.has("end")) {
                    for (int p = 0; p < lags.length; p++) {
                        if (item.json.has("partition") && p != item.partition) continue;
                        sources.get(p).processWatermark(org.apache.flink.streaming.api.watermark.Watermark.MAX_WATERMARK);
                    }
                }
            }
            runAgenda(horizon, Phase.WINDOW_TIMER);
            double millis = (System.nanoTime() - began) / 1e6;
            for (StreamOperator<?> operator : operators) operator.close();
            return bench ? JSON.createObjectNode().put("ms", millis).put("firings", firings).toString() : results.toString();
        }

        void runAgenda(long until, Phase lastPhase) throws Exception {
            while (openPartitions > 0 && !agenda.isEmpty()) {
                Due due = agenda.peek();
                if (due.at > until || due.at == until && due.phase.compareTo(lastPhase) > 0) return;
                agenda.poll();
                if (due.action.isCancelled()) continue;
                now = Math.max(now, due.at);
                due.action.run();
                if (!due.action.isCancelled()) due.action.get();
            }
        }

        Timer schedule(long at, Phase phase, ThrowingRunnable<Exception> action) {
            var timer = new Timer(action);
            agenda.add(new Due(at, phase, scheduled++, timer));
            return timer;
        }

        <T> T open(StreamOperatorFactory factory, Phase phase, Output output) throws Exception {
            var config = new StreamConfig(new Configuration(hostConfig.getConfiguration()));
            config.setOperatorID(new OperatorID());
            config.setStatePartitioner(0, (KeySelector<Integer, String>) Oracle::keyOf);
            config.serializeAllConfigs();
            var time = new SimulatedTime(phase);
            ((ProcessingTimeServiceAware) factory).setProcessingTimeService(time);
            StreamOperator<?> operator = factory.createStreamOperator(new StreamOperatorParameters<>(
                    task, config, output, () -> time, null, task.getMailboxExecutorFactory().createExecutor(0)));
            operator.initializeState(task.createStreamTaskStateInitializer(new SubTaskInitializationMetricsBuilder(0)));
            operator.open();
            operators.add(operator);
            return (T) operator;
        }

        boolean timeIs(String domain) {
            return scenario.path("time").asText("event").equals(domain);
        }

        WatermarkStrategy<Integer> strategy() {
            JsonNode config = scenario.path("watermark");
            String type = config.path("type").asText("bounded");
            long delay = config.path("delay").asLong(0);
            boolean perEvent = config.path("emit").asText("periodic").equals("per-event");
            WatermarkStrategy<Integer> base = switch (timeIs("processing") ? "none" : type) {
                case "bounded" -> WatermarkStrategy.forBoundedOutOfOrderness(Duration.ofMillis(delay));
                case "monotonous" -> WatermarkStrategy.forMonotonousTimestamps();
                case "none" -> WatermarkStrategy.noWatermarks();
                case "legacy-bounded" -> context -> legacyBounded(delay);
                case "punctuated" -> context -> punctuated(delay);
                case "clock-lag" -> context -> clockLag(delay);
                default -> throw new IllegalArgumentException("watermark.type " + type);
            };
            WatermarkStrategy<Integer> strategy = context -> withScriptedInput(base.createWatermarkGenerator(context), perEvent);
            if (config.has("idleTimeout")) strategy = strategy.withIdleness(Duration.ofMillis(config.get("idleTimeout").asLong()));
            boolean ingestion = timeIs("ingestion");
            return strategy.withTimestampAssigner((index, previous) -> ingestion ? run.now : run.items.get(index).time);
        }

        StreamOperatorFactory windowFactory() {
            JsonNode window = scenario.get("window");
            Duration size = millis(window, "size"), slide = millis(window, "slide");
            Duration offset = millis(window, "offset"), gap = millis(window, "gap");
            boolean byClock = timeIs("processing");
            KeyedStream<Integer, String> keyed = new StreamExecutionEnvironment(new Configuration())
                    .fromData(0).keyBy(Oracle::keyOf, Types.STRING);
            WindowedStream stream = switch (window.get("type").asText()) {
                case "tumbling" -> keyed.window(byClock ? TumblingProcessingTimeWindows.of(size, offset) : TumblingEventTimeWindows.of(size, offset));
                case "sliding" -> keyed.window(byClock ? SlidingProcessingTimeWindows.of(size, slide, offset) : SlidingEventTimeWindows.of(size, slide, offset));
                case "session" -> keyed.window(byClock ? ProcessingTimeSessionWindows.withGap(gap) : EventTimeSessionWindows.withGap(gap));
                case "count" -> window.has("slide") ? keyed.countWindow(size.toMillis(), slide.toMillis()) : keyed.countWindow(size.toMillis());
                default -> throw new IllegalArgumentException("window.type");
            };
            if (scenario.has("trigger")) stream.trigger(trigger(scenario.get("trigger"), byClock));
            stream.allowedLateness(millis(scenario, "allowedLateness")).sideOutputLateData(LATE);
            var windowed = bench
                    ? stream.aggregate(new Sum(), Types.DOUBLE, Types.DOUBLE)
                    : stream.process(new Report(), Types.GENERIC(Object.class));
            return ((OneInputTransformation) windowed.getTransformation()).getOperatorFactory();
        }

        ObjectNode result(String kind) {
            return results.addObject().put("kind", kind).put("at", now);
        }

        ObjectNode withWatermark(ObjectNode result) {
            if (watermark == Long.MIN_VALUE) return result.putNull("watermark");
            return watermark == Long.MAX_VALUE ? result.put("watermark", "end") : result.put("watermark", watermark);
        }
    }

    static String keyOf(Integer index) {
        return run.items.get(index).key;
    }

    static Duration millis(JsonNode parent, String field) {
        return Duration.ofMillis(parent.path(field).asLong(0));
    }

    static Trigger trigger(JsonNode config, boolean byClock) {
        Trigger trigger = switch (config.path("type").asText("default")) {
            case "default" -> byClock ? ProcessingTimeTrigger.create() : EventTimeTrigger.create();
            case "count" -> CountTrigger.of(config.get("count").asLong());
            case "continuous-event-time" -> ContinuousEventTimeTrigger.of(millis(config, "every"));
            case "continuous-processing-time" -> ContinuousProcessingTimeTrigger.of(millis(config, "every"));
            default -> throw new IllegalArgumentException("trigger.type");
        };
        return config.path("purge").asBoolean() ? PurgingTrigger.of(trigger) : trigger;
    }

    /** Flink's extractor keeps its maximum in extractTimestamp, so each event passes through it. */
    static WatermarkGenerator<Integer> legacyBounded(long delay) {
        var extractor = new BoundedOutOfOrdernessTimestampExtractor<Long>(Duration.ofMillis(delay)) {
            public long extractTimestamp(Long timestamp) { return timestamp; }
        };
        return new WatermarkGenerator<>() {
            public void onEvent(Integer index, long timestamp, WatermarkOutput output) { extractor.extractTimestamp(timestamp, 0); }
            public void onPeriodicEmit(WatermarkOutput output) { output.emitWatermark(new Watermark(extractor.getCurrentWatermark().getTimestamp())); }
        };
    }

    static WatermarkGenerator<Integer> punctuated(long delay) {
        return new WatermarkGenerator<>() {
            public void onEvent(Integer index, long timestamp, WatermarkOutput output) {
                if (run.items.get(index).json.path("marker").asBoolean()) output.emitWatermark(new Watermark(timestamp - delay));
            }
            public void onPeriodicEmit(WatermarkOutput output) {}
        };
    }

    static WatermarkGenerator<Integer> clockLag(long delay) {
        return new WatermarkGenerator<>() {
            public void onEvent(Integer index, long timestamp, WatermarkOutput output) {}
            public void onPeriodicEmit(WatermarkOutput output) { output.emitWatermark(new Watermark(run.now - delay)); }
        };
    }

    /** Adds the scenario's explicit watermark items and per-event emission to a generator. */
    static WatermarkGenerator<Integer> withScriptedInput(WatermarkGenerator<Integer> inner, boolean perEvent) {
        return new WatermarkGenerator<>() {
            public void onEvent(Integer index, long timestamp, WatermarkOutput output) {
                if (run.eventNumbers[index] < 0) {
                    output.emitWatermark(new Watermark(run.items.get(index).json.get("watermark").asLong()));
                    return;
                }
                inner.onEvent(index, timestamp, output);
                if (perEvent) inner.onPeriodicEmit(output);
            }
            public void onPeriodicEmit(WatermarkOutput output) { inner.onPeriodicEmit(output); }
        };
    }

    static class Report extends ProcessWindowFunction<Integer, Object, String, Window> {
        @Override
        public void process(String key, Context context, Iterable<Integer> members, Collector<Object> unused) {
            var indexes = new ArrayList<Integer>();
            members.forEach(indexes::add);
            // Flink lists them as they arrived, except after a merge, where it leaves their order open.
            if (run.scenario.at("/window/type").asText().equals("session")) indexes.sort(Comparator.comparing(index -> run.arrivals[index]));
            ObjectNode fire = run.withWatermark(run.result("fire")).put("key", key);
            if (context.window() instanceof TimeWindow window) fire.put("start", window.getStart()).put("end", window.getEnd());
            ArrayNode events = fire.putArray("events");
            indexes.stream().sorted().forEach(index -> events.add(run.eventNumbers[index]));
            var values = indexes.stream().mapToDouble(index -> run.items.get(index).value).summaryStatistics();
            // A plain sum, as a user's aggregate would do it: getSum() compensates for rounding.
            double sum = indexes.stream().mapToDouble(index -> run.items.get(index).value).reduce(0, Double::sum);
            fire.put("value", switch (run.scenario.path("aggregate").asText("count")) {
                case "count" -> values.getCount();
                case "sum" -> sum;
                case "min" -> values.getMin();
                case "max" -> values.getMax();
                case "avg" -> sum / values.getCount();
                default -> throw new IllegalArgumentException("aggregate");
            });
        }
    }

    /** The incremental aggregate that --bench times: Flink's cheapest way to sum a window. */
    static class Sum implements AggregateFunction<Integer, Double, Double> {
        public Double createAccumulator() { return 0.0; }
        public Double add(Integer index, Double sum) { return sum + run.items.get(index).value; }
        public Double getResult(Double sum) { return sum; }
        public Double merge(Double left, Double right) { return left + right; }
    }

    /** Ignores every kind of stream element; subclasses pick theirs. */
    abstract static class Sink<T> implements Output<StreamRecord<T>> {
        public void emitWatermark(org.apache.flink.streaming.api.watermark.Watermark mark) {}
        public void emitWatermarkStatus(WatermarkStatus status) {}
        public <X> void collect(OutputTag<X> tag, StreamRecord<X> record) {}
        public void emitLatencyMarker(LatencyMarker marker) {}
        public void emitRecordAttributes(RecordAttributes attributes) {}
        public void emitWatermark(WatermarkEvent event) {}
        public void close() {}
    }

    static class Results extends Sink<Object> {
        public void collect(StreamRecord<Object> record) { run.firings++; }

        @Override
        public <X> void collect(OutputTag<X> tag, StreamRecord<X> record) {
            if (!bench) run.withWatermark(run.result("late")).put("event", run.eventNumbers[(Integer) record.getValue()]);
        }
    }

    /** One partition's first-in, first-out way to the window operator. */
    static class Channel extends Sink<Integer> {
        final int partition;
        final StatusWatermarkValve valve;
        final OneInputStreamOperator<Integer, Object> windows;
        final DataOutput<Integer> combined = new DataOutput<>() {
            public void emitWatermark(org.apache.flink.streaming.api.watermark.Watermark mark) throws Exception {
                run.watermark = mark.getTimestamp();
                if (!bench) run.withWatermark(run.result("watermark"));
                windows.processWatermark(mark);
            }
            public void emitWatermarkStatus(WatermarkStatus status) throws Exception { windows.processWatermarkStatus(status); }
            public void emitRecord(StreamRecord<Integer> record) {}
            public void emitLatencyMarker(LatencyMarker marker) {}
            public void emitRecordAttributes(RecordAttributes attributes) {}
            public void emitWatermark(WatermarkEvent event) {}
        };

        Channel(int partition, StatusWatermarkValve valve, OneInputStreamOperator<Integer, Object> windows) {
            this.partition = partition;
            this.valve = valve;
            this.windows = windows;
        }

        void send(ThrowingRunnable<Exception> delivery) {
            long lag = run.lags[partition];
            if (lag == 0) ThrowingRunnable.unchecked(delivery).run();
            else run.schedule(run.now + lag, Phase.DELIVERY, delivery);
        }

        public void collect(StreamRecord<Integer> record) {
            if (run.eventNumbers[record.getValue()] < 0) return;
            send(() -> {
                run.arrivals[record.getValue()] = run.arrived++;
                windows.setKeyContextElement1(record);
                windows.processElement(record);
            });
        }

        @Override
        public void emitWatermark(org.apache.flink.streaming.api.watermark.Watermark mark) {
            send(() -> {
                valve.inputWatermark(mark, partition, combined);
                if (mark.getTimestamp() == Long.MAX_VALUE) run.openPartitions--;
            });
            ended = mark.getTimestamp() == Long.MAX_VALUE;
        }

        @Override
        public void emitWatermarkStatus(WatermarkStatus status) {
            if (!ended) send(() -> valve.inputWatermarkStatus(status, partition, combined));
        }

        /** A finished source has no generator left to call it idle. */
        boolean ended;
    }

    static class Timer extends FutureTask<Void> implements ScheduledFuture<Void> {
        Timer(ThrowingRunnable<Exception> action) { super(() -> { action.run(); return null; }); }
        public long getDelay(TimeUnit unit) { throw new UnsupportedOperationException(); }
        public int compareTo(Delayed other) { throw new UnsupportedOperationException(); }
    }

    static class SimulatedTime extends Clock implements ProcessingTimeService {
        final Phase phase;
        /** Flink's idleness timer reads a relative time of zero as "not started". */
        final long origin = run.now - 1;

        SimulatedTime(Phase phase) { this.phase = phase; }
        public long absoluteTimeMillis() { return run.now; }
        public long relativeTimeMillis() { return run.now - origin; }
        public long relativeTimeNanos() { return relativeTimeMillis() * 1_000_000; }
        public Clock getClock() { return this; }
        public ScheduledFuture<?> registerTimer(long at, ProcessingTimeCallback callback) {
            return run.schedule(at, phase, () -> callback.onProcessingTime(at));
        }
        public ScheduledFuture<?> scheduleAtFixedRate(ProcessingTimeCallback callback, long delay, long period) { throw new UnsupportedOperationException(); }
        public ScheduledFuture<?> scheduleWithFixedDelay(ProcessingTimeCallback callback, long delay, long period) { throw new UnsupportedOperationException(); }
        public CompletableFuture<Void> quiesce() { return CompletableFuture.completedFuture(null); }
    }
}
